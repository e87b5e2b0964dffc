package play_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/play"
)

func stopped(cause history.StopCause, detail string) gomega.OmegaMatcher {
	return gomega.HaveField("Stop", gomega.And(gomega.HaveField("Cause", cause), gomega.HaveField("Detail", gomega.ContainSubstring(detail))))
}

func TestAPassingStateIsMarkedAndTheEndIsWatchedPast(t *testing.T) {
	s := newStage(t)
	s.phase(2, "Running")
	s.phase(2, "Succeeded")
	s.pod(3, "late", running)
	state := s.play(t.Context(), "steps: [{await: {phase: Running, as: m}}]")
	s.Expect(state).To(stopped(history.Played, ""))
	s.Expect(state.Marks["m"].Latest).To(gomega.Equal(2 * time.Second))
	s.Expect(state.Pods).To(gomega.HaveLen(1))
}

func TestAnUnfinishedPhaseIsWaitedFor(t *testing.T) {
	s := newStage(t)
	s.phase(5, "Running")
	s.Expect(s.play(t.Context(), "expect: {phase: Running}").Workflow("wf").Phase).To(gomega.Equal(history.Running))
}

func TestTheWatchLastsAsLongAsTheExpectationsNeed(t *testing.T) {
	for expect, least := range map[string]time.Duration{"keptUntil": 61 * time.Second, "deletedBy": 63 * time.Second} {
		s := newStage(t)
		s.phase(1, "Failed")
		s.Expect(s.play(t.Context(), "expect: {"+expect+": completed + 1m}").Now).To(gomega.BeNumerically(">=", least))
	}
}

func TestSilence(t *testing.T) {
	s := newStage(t)
	s.pod(1, "held", running)
	s.Expect(s.play(t.Context(), "")).To(gomega.And(stopped(history.Stalled, "the engine hangs"), gomega.HaveField("Now", gomega.BeNumerically("<", time.Minute))))

	s = newStage(t)
	s.pod(1, "slow", running)
	s.phase(100, "Succeeded")
	s.Expect(s.play(t.Context(), "")).To(stopped(history.Played, ""))

	s = newStage(t)
	s.phase(1, "Succeeded")
	s.Expect(s.play(t.Context(), "steps: [{await: {phase: Failed}}]")).To(stopped(history.Stalled, "had ended as Succeeded at +1.0s"))
}

func TestEndlessActivity(t *testing.T) {
	busy, breeding := newStage(t), newStage(t)
	for second := range 500 {
		busy.phase(second, "Running")
		breeding.pod(second, fmt.Sprint(second), exited)
	}
	busy.Expect(busy.play(t.Context(), "")).To(stopped(history.Overran, "past the scenario's timeout"))
	busy.Expect(breeding.play(t.Context(), "expect: {tree: $wf Pod Failed}")).To(stopped(history.Overran, "keeps creating pods"))
}

func TestFinishGoesByThePodAndNotByTheExec(t *testing.T) {
	for _, test := range []struct {
		exits  bool
		result error
		cause  history.StopCause
	}{{true, nil, history.Played}, {true, errors.New("cut off"), history.Played}, {false, nil, history.Spoiled}, {false, errors.New("no route"), history.Spoiled}} {
		s := newStage(t)
		s.pod(1, "held", running)
		s.onCall = func() error {
			if test.exits {
				s.pod(2, "held", exited)
				s.phase(3, "Failed")
			}
			return test.result
		}
		s.Expect(s.play(t.Context(), "steps: [{finish: {node: a, exit: 7}}]")).To(stopped(test.cause, ""), "%+v", test)
		s.Expect(s.calls[0]).To(gomega.Equal("exec held main [sh -c echo 7 > /tmp/finish]"))
	}
}

func TestUserActions(t *testing.T) {
	for _, test := range []struct {
		options string
		result  error
		cause   history.StopCause
	}{
		{"", nil, history.Played},
		{"", play.ErrRefused, history.Refused},
		{"", errors.New("the client was killed"), history.Spoiled},
		{"refused: true", play.ErrRefused, history.Played},
		{"refused: true", nil, history.Refused},
		{"refused: true", errors.New("the client was killed"), history.Spoiled},
	} {
		s := newStage(t)
		s.phase(1, "Failed")
		s.onCall = func() error { return test.result }
		s.Expect(s.play(t.Context(), "steps: [{stop: {"+test.options+"}}]")).To(stopped(test.cause, ""), "%+v", test)
		s.Expect(s.calls).To(gomega.HaveLen(1))
	}
}

func TestARefusalDuringAWriteIsTriedAgain(t *testing.T) {
	s := newStage(t)
	s.onCall = func() error {
		if len(s.calls) > 1 {
			s.phase(0, "Failed")
			return nil
		}
		s.phase(0, "Running")
		return play.ErrRefused
	}
	s.Expect(s.play(t.Context(), "steps: [{stop: {}}]")).To(stopped(history.Played, ""))
}

func TestPodRemovalsNameThePodByItsUID(t *testing.T) {
	for step, want := range map[string]string{"deletePod: {node: a}": "delete", "deletePod: {node: a, force: true}": "force-delete", "evictPod: {node: a}": "evict"} {
		s := newStage(t)
		s.pod(1, "held", running)
		s.Expect(s.play(t.Context(), "steps: [{"+step+"}]")).To(stopped(history.Spoiled, "did not show the pod's deletion"))
		s.Expect(s.calls).To(gomega.ConsistOf(want + " held uid-held"))
	}
}

func TestStepsUseThePlaysOwnNames(t *testing.T) {
	s := newStage(t)
	s.pod(4, "held", running)
	state := s.play(t.Context(), `steps: [{await: {holds: 'podExists("a")', as: m}}, {patch: {kind: ConfigMap, name: c, merge: {a: b}}}, {delete: }]`)
	s.Expect(state).To(stopped(history.Played, ""))
	s.Expect(state.Marks["m"].Latest).To(gomega.Equal(4 * time.Second))
	s.Expect(state.Workflow("wf").DeletedByUser).To(gomega.BeTrue())
	s.Expect(s.calls).To(gomega.HaveExactElements("patch c-t map[a:b]", "delete s-t"))
}

func TestWhyAPlayWasCutOff(t *testing.T) {
	for cause, want := range map[error]history.StopCause{play.ErrCrashed: history.Crashed, errors.New("interrupted"): history.Spoiled} {
		ctx, cancel := context.WithCancelCause(t.Context())
		cancel(cause)
		s := newStage(t)
		s.Expect(s.play(ctx, "")).To(stopped(want, cause.Error()))
	}
	for failure, want := range map[error]history.StopCause{play.ErrInvalid: history.Rejected, errors.New("over quota"): history.Spoiled} {
		s := newStage(t)
		s.createErr = failure
		s.Expect(s.play(t.Context(), "")).To(stopped(want, failure.Error()))
	}
}

func TestLagStretchesTheSilenceThatMeansAHang(t *testing.T) {
	starved := func() *stage {
		s := newStage(t)
		for second := 1; second < 200; second++ {
			lag := &history.Lag{Source: history.LagCPU, Delay: time.Second}
			s.queue = append(s.queue, &play.Observation{At: time.Duration(second) * time.Second, Lag: lag})
		}
		return s
	}
	slow := starved()
	slow.phase(60, "Succeeded")
	slow.Expect(slow.play(t.Context(), "")).To(stopped(history.Played, ""))

	hung := starved()
	hung.Expect(hung.play(t.Context(), "")).To(stopped(history.Stalled, "the engine hangs"))
}

func TestAPodInItsInitContainerIsOnlyStarting(t *testing.T) {
	for command, want := range map[string]history.StopCause{"copy": history.Played, "cat " + replay.ReleaseFile: history.Stalled} {
		s := newStage(t)
		s.show(1, `{"kind": "Pod", "metadata": {"name": "p", "uid": "p"}, "spec": {"initContainers": [{"name": "init", "command": [%q]}]},
			"status": {"phase": "Pending", "initContainerStatuses": [{"name": "init", "state": {"running": {}}}]}}`, command)
		s.phase(60, "Succeeded")
		s.Expect(s.play(t.Context(), "")).To(stopped(want, ""), command)
	}
}

func TestAPodMayOutlastItsWorkflowByItsGracePeriod(t *testing.T) {
	for second, want := range map[int]history.StopCause{30: history.Played, 50: history.Stalled} {
		s := newStage(t)
		s.phase(1, "Failed")
		const pod = `{"kind": "Pod", "metadata": {"name": "p", "uid": "p", "labels": {"workflows.argoproj.io/workflow": "s-t"},
			"annotations": {"workflows.argoproj.io/node-name": "s-t"}}, "spec": {"terminationGracePeriodSeconds": 30}, "status": {"phase": %q}}`
		s.show(0, pod, "Running")
		s.show(second, pod, "Failed")
		s.Expect(s.play(t.Context(), "steps: [{await: {event: ended($wf)}}]")).To(stopped(want, ""), "%d", second)
	}
}

func TestARetryWaitsAWhileForPodsToBeLabelled(t *testing.T) {
	const pod = `{"kind": "Pod", "metadata": {"name": "p", "uid": "p", "labels": {"workflows.argoproj.io/workflow": "s-t",
		"workflows.argoproj.io/completed": %q}}, "status": {"phase": "Failed"}}`
	for labelledAt, want := range map[int]time.Duration{5: 5 * time.Second, 100: 17 * time.Second} {
		s := newStage(t)
		s.show(1, pod, "false")
		s.phase(2, "Failed")
		s.show(labelledAt, pod, "true")
		var retriedAt time.Duration
		s.onCall = func() error {
			retriedAt = s.now
			return nil
		}
		s.play(t.Context(), "steps: [{await: {phase: Failed}}, {retry: {}}]")
		s.Expect(retriedAt).To(gomega.Equal(want))
	}
}
