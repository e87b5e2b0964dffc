package play_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/play"
)

// pausedStage stands still for a while. As on a live stage, what came meanwhile is stamped afterwards, and withheld from a wait that ended before.
type pausedStage struct {
	*stage
	pauses [][2]time.Duration
}

// paused takes pairs of seconds, from and to.
func paused(s *stage, seconds ...time.Duration) *pausedStage {
	p := &pausedStage{stage: s}
	for pair := range slices.Chunk(seconds, 2) {
		p.pauses = append(p.pauses, [2]time.Duration{pair[0] * time.Second, pair[1] * time.Second})
	}
	return p
}

func (s *pausedStage) Next(ctx context.Context, until time.Duration) (*play.Observation, error) {
	if len(s.pauses) > 0 && min(until, s.nextAt()) > s.pauses[0][0] {
		from, to, later := s.pauses[0][0], s.pauses[0][1], 0
		for ; later < len(s.queue) && s.queue[later].At <= to; later++ {
			s.queue[later].At = to
		}
		s.queue = slices.Insert(s.queue, later, &play.Observation{At: to, Lag: &history.Lag{Source: history.LagHarness, Delay: to - from}})
		s.now, s.pauses = to, s.pauses[1:]
	}
	if s.nextAt() > until {
		s.now = max(s.now, until)
		return nil, nil
	}
	return s.stage.Next(ctx, until)
}

func (s *pausedStage) play(t *testing.T, fields string) *replay.State {
	return replay.Final(play.Play(t.Context(), s, s.script(fields)))
}

func TestAPauseOfTheHarnessIsNoHang(t *testing.T) {
	for name, pauses := range map[string][]time.Duration{"past the silence": {2, 40}, "past the timeout": {2, 400}} {
		s := newStage(t)
		s.phase(3, "Running")
		s.phase(4, "Succeeded")
		s.Expect(paused(s, pauses...).play(t, "steps: [{await: {phase: Running}}]")).To(stopped(history.Played, ""), name)
	}
}

func TestAPauseDuringTheSecondLookIsNoHang(t *testing.T) {
	s := newStage(t)
	s.phase(50, "Succeeded")
	s.Expect(paused(s, 2, 40, 40, 400).play(t, "")).To(stopped(history.Played, ""))
}

func TestAnEngineThatWasPausedTooGetsTime(t *testing.T) {
	s := newStage(t)
	s.phase(45, "Succeeded")
	s.Expect(paused(s, 2, 40).play(t, "")).To(stopped(history.Played, ""))
}

func TestAHangOutlastsAPause(t *testing.T) {
	s := newStage(t)
	s.Expect(paused(s, 2, 40).play(t, "")).To(gomega.And(stopped(history.Stalled, "the engine hangs"), gomega.HaveField("Now", gomega.BeNumerically("<", time.Minute))))
}

func TestAMarkAfterAPauseFollowsWhatCameInIt(t *testing.T) {
	s := newStage(t)
	s.pod(3, "held", running)
	s.phase(4, "Succeeded")
	h := play.Play(t.Context(), paused(s, 2, 40), s.script("steps: [{wait: {until: submitted + 5s, as: m}}]"))
	h.Events = h.Events[:slices.IndexFunc(h.Events, func(event history.Event) bool { return event.Mark != nil })]
	s.Expect(replay.Final(h).Workflow("wf").Phase).To(gomega.Equal(history.Succeeded))
	s.Expect(replay.Final(h).Pods).To(gomega.HaveLen(1))
}

func TestTheLastStateFollowsWhatCameInAPause(t *testing.T) {
	s := newStage(t)
	s.phase(2, "Succeeded")
	s.pod(3, "late", running)
	s.Expect(paused(s, 2, 40).play(t, "").Pods).To(gomega.HaveLen(1))
}

// deafStage stores a revision that its watch never shows.
type deafStage struct{ *stage }

func (deafStage) ResourceVersion(context.Context, string) (string, error) { return "unseen", nil }

func TestAWatchThatIsBehindIsNoHang(t *testing.T) {
	s := newStage(t)
	s.Expect(replay.Final(play.Play(t.Context(), deafStage{s}, s.script("")))).To(stopped(history.Spoiled, "did not show the latest revision"))
}

func TestLagDuringTheLastRequestIsRecorded(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	s, lag := newStage(t), &history.Lag{Source: history.LagAPI, Delay: 12 * time.Second}
	s.onCall = func() error {
		s.now += lag.Delay
		s.queue = append(s.queue, &play.Observation{At: s.now, Lag: lag})
		cancel(play.ErrCrashed)
		return ctx.Err()
	}
	h := play.Play(ctx, s, s.script("steps: [{patch: {kind: ConfigMap, name: c, merge: {a: b}}}]"))
	s.Expect(replay.Final(h)).To(stopped(history.Crashed, ""))
	s.Expect(h.Events).To(gomega.ContainElement(gomega.HaveField("Lag", lag)))
}
