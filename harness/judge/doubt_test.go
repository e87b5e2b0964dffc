package judge_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
)

func TestACrashAfterAnOutageIsNotTheEnginesFault(t *testing.T) {
	crashed := func(source history.LagSource, delay, before time.Duration) func(tape) {
		return func(h tape) {
			h.giveUp(h.after("pod  $wf[0].a(0) started"), history.Crashed)
			h.lag(h.end(), source, delay)
			h.Events[h.end()-1].At = h.Events[h.end()].At - before
		}
	}
	checkRulings(t, exhaustLimit, map[string]ruling{
		"in an outage":      {crashed(history.LagAPI, 10*time.Second, 0), judge.Inconclusive, "the API server lagged"},
		"seen after one":    {crashed(history.LagAPI, 10*time.Second, 12*time.Second), judge.Inconclusive, "the API server lagged"},
		"in a pause":        {crashed(history.LagHarness, 10*time.Second, 0), judge.Inconclusive, "the harness lagged"},
		"long after one":    {crashed(history.LagAPI, 10*time.Second, 25*time.Second), judge.Failed, "[crash]"},
		"with a little lag": {crashed(history.LagAPI, 3*time.Second, 0), judge.Failed, "[crash]"},
		"on a busy machine": {crashed(history.LagCPU, 30*time.Second, 0), judge.Failed, "[crash]"},
	})
}

func TestAPauseExcusesOnlyAPlayWithStepsStillToTake(t *testing.T) {
	wrongAfter := func(line string, source history.LagSource, delay time.Duration) func(tape) {
		return func(h tape) {
			h.reviseNode(h.after("the workflow is Succeeded"), "A", `{"outputs": {"exitCode": "7"}}`)
			h.lag(h.after(line), source, delay)
		}
	}
	checkRulings(t, outlivesTTL, map[string]ruling{
		"before a step":       {wrongAfter("the workflow is Failed", history.LagHarness, 3*time.Second), judge.Inconclusive, "the harness stood still for 3.0s"},
		"too short":           {wrongAfter("the workflow is Failed", history.LagHarness, time.Second), judge.Failed, "[tree]"},
		"a busy machine":      {wrongAfter("the workflow is Failed", history.LagCPU, 3*time.Second), judge.Failed, "[tree]"},
		"after the last step": {wrongAfter("the workflow is DELETED", history.LagHarness, 3*time.Second), judge.Failed, "[tree]"},
		"nothing wrong":       {func(h tape) { h.lag(h.after("the workflow is Failed"), history.LagHarness, 3*time.Second) }, judge.Passed, ""},
		"a step that missed its moment": {func(h tape) {
			h.giveUp(h.after("the workflow is Failed"), history.Stalled)
			h.lag(h.end(), history.LagHarness, 3*time.Second)
		}, judge.Inconclusive, "the harness stood still"},
	})

	h := recorded(t, "v3.5.5", outlivesTTL)
	h.lag(h.after("the workflow is Failed"), history.LagHarness, time.Minute)
	h.Expect(blamed(h.verdict())).To(gomega.ContainElement("invariant/kept-while-unfinished"))
}

const (
	plainPod    = `{}`
	parkedPod   = `{"spec": {"nodeSelector": {"` + replay.NowhereLabel + `": "true"}}}`
	heldInitPod = `{"spec": {"initContainers": [{"name": "i", "command": ["cat ` + replay.ReleaseFile + `"]}]},
		"status": {"initContainerStatuses": [{"name": "i", "state": {"running": {}}}]}}`
	unpullablePod = `{"status": {"containerStatuses": [{"name": "main", "state": {"waiting": {"message": "` + replay.UnpullableImage + `"}}}]}}`
)

// addSlowPod inserts a pod of the node x, and a revision of it after a while. All that follows moves as much.
func (h tape) addSlowPod(index int, first string, after time.Duration, then string) {
	h.change(index, history.KindPod, "slow", first)
	h.change(index+1, history.KindPod, "slow", `{"metadata": {"labels": {"workflows.argoproj.io/workflow": "$wf"}, "annotations": {"workflows.argoproj.io/node-name": "$wf.x"}}}`)
	h.change(index+2, history.KindPod, "slow", then)
	h.shift(index+2, after)
}

func TestAPodThatTheNodeNeverStartedLeavesAPremiseInDoubt(t *testing.T) {
	const (
		untested, wrong = "premise: [started(x) < submitted + 20s]\n", "expect: {phase: Succeeded}"
		ended, deleted  = `{"status": {"phase": "Failed"}}`, `{"metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"}}`
	)
	for name, test := range map[string]struct {
		premise, pod, end string
		after             time.Duration
		want              judge.Outcome
	}{
		"ended":           {untested, plainPod, ended, 20 * time.Second, judge.Inconclusive},
		"deleted":         {untested, plainPod, deleted, 20 * time.Second, judge.Inconclusive},
		"left behind":     {untested, plainPod, plainPod, 20 * time.Second, judge.Inconclusive},
		"deleted at once": {untested, plainPod, deleted, time.Second, judge.Failed},
		"parked":          {untested, parkedPod, deleted, 20 * time.Second, judge.Failed},
		"held":            {untested, heldInitPod, ended, 20 * time.Second, judge.Failed},
		"unpullable":      {untested, unpullablePod, ended, 20 * time.Second, judge.Failed},
		"no premise":      {"", plainPod, ended, 20 * time.Second, judge.Failed},
	} {
		h := calm(t, exhaustLimit)
		h.addSlowPod(h.end(), test.pod, test.after, test.end)
		h.Expect(h.against(test.premise+wrong).Outcome).To(gomega.Equal(test.want), name)
	}
	h := calm(t, exhaustLimit)
	h.Expect(h.against(untested+wrong).Outcome).To(gomega.Equal(judge.Failed), "no pod")
}

func TestLagInAPremisesSpanMayBeWhyItsMomentNeverCame(t *testing.T) {
	for source, outcomes := range map[history.LagSource][2]judge.Outcome{
		history.LagAPI: {judge.Failed, judge.Inconclusive}, history.LagNode: {judge.Failed, judge.Inconclusive}, history.LagCPU: {judge.Failed, judge.Failed},
	} {
		for i, delay := range []time.Duration{time.Second, 5 * time.Second} {
			h := calm(t, outlivesTTL)
			index := h.after("the workflow is Failed")
			h.lag(index, source, delay)
			h.Events[index].At += delay
			h.Expect(h.against("premise: [began(C) < failed + 9s]\nexpect: {phase: Failed}").Outcome).To(gomega.Equal(outcomes[i]), "%s for %s", source, delay)
		}
	}
}

func TestAScenariosOwnHoldIsNoLagOfTheNode(t *testing.T) {
	const started = `{"status": {"initContainerStatuses": null, "containerStatuses": [{"name": "main", "state": {%q: {}}}]}}`
	late := func(pod, then string) func(tape) {
		return func(h tape) {
			index := h.after("the workflow is DELETED") - 1
			h.addSlowPod(index, pod, 0, then)
			h.change(index+3, history.KindPod, "slow", fmt.Sprintf(started, "running"))
			h.shift(index+3, 20*time.Second)
		}
	}
	checkRulings(t, outlivesTTL, map[string]ruling{
		"a slow node":         {late(plainPod, plainPod), judge.Inconclusive, "the node lagged"},
		"a held init":         {late(heldInitPod, plainPod), judge.Failed, "[deletedBy]"},
		"a failed pull":       {late(unpullablePod, plainPod), judge.Failed, "[deletedBy]"},
		"slow after the hold": {late(heldInitPod, fmt.Sprintf(started, "waiting")), judge.Inconclusive, "the node lagged"},
	})
}
