package play_test

import (
	"context"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// faultyStage has the watch faults, and no others.
type faultyStage struct {
	*stage
	play.Faults
}

func (s faultyStage) DisturbWatches(name string, _ scenario.WatchFault) { _ = s.call("disturb", name) }
func (s faultyStage) Deliver(name, version string)                      { _ = s.call("deliver", name, version) }
func (s faultyStage) Lift(_ context.Context, name string) error         { return s.call("lift", name) }

func (s *stage) playFaults(t *testing.T, steps string) *replay.State {
	script := s.script("features: [f]\nsteps: [watchFault: {do: hold, of: workflows, as: h}, " + steps + "]")
	return replay.Final(play.Play(t.Context(), faultyStage{stage: s}, script))
}

func TestSilenceIsAHangOnlyOnceTheHoldIsLifted(t *testing.T) {
	s := newStage(t)
	s.Expect(s.playFaults(t, "await: {phase: Running}, lift: {fault: h}")).To(stopped(history.Spoiled, `with the fault "h" in force`))
	s = newStage(t)
	s.Expect(s.playFaults(t, "lift: {fault: h}, await: {phase: Running}")).To(stopped(history.Stalled, "the engine hangs"))
}

func TestAHeldWatchIsDeliveredUpToTheRevisionOfAMark(t *testing.T) {
	s := newStage(t)
	s.phase(5, "Running")
	s.phase(6, "Succeeded")
	state := s.playFaults(t, "await: {phase: Running, as: m}, await: {phase: Succeeded}, deliver: {fault: h, upTo: m}, lift: {fault: h}")
	s.Expect(state).To(stopped(history.Played, ""))
	s.Expect(s.calls).To(gomega.Equal([]string{"disturb h", "deliver h 2", "lift h"}))
}

func TestAnEngineThatKeepsTryingIsNotSilent(t *testing.T) {
	s := newStage(t)
	for second := 15; second < 90; second += 15 {
		s.queue = append(s.queue, &play.Observation{At: time.Duration(second) * time.Second, Fault: &history.Fault{Name: "h", Change: history.FaultFired}})
	}
	s.phase(90, "Succeeded")
	s.Expect(s.playFaults(t, "lift: {fault: h}")).To(stopped(history.Played, ""))
}

func TestAStageWithoutFaultsSpoilsThePlay(t *testing.T) {
	s := newStage(t)
	s.Expect(s.play(t.Context(), "features: [f]\nsteps: [restartEngine: {}]")).To(stopped(history.Spoiled, "cannot bring about faults"))
}
