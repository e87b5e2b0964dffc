package judge_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
)

// ruling is an edit of a history, and the verdict that it must get.
type ruling struct {
	edit    func(tape)
	outcome judge.Outcome
	says    string
}

func checkRulings(t *testing.T, id string, rulings map[string]ruling) {
	for name, want := range rulings {
		t.Run(name, func(t *testing.T) {
			h := calm(t, id)
			want.edit(h)
			text := judge.Explain(h.builtIn(), h.History, h.verdict())
			h.Expect(h.verdict().Outcome).To(gomega.Equal(want.outcome), text)
			h.Expect(text).To(gomega.ContainSubstring(want.says))
		})
	}
}

func TestLagExcusesOnlyWhatItCouldHaveCaused(t *testing.T) {
	const deleted = "the workflow is DELETED"
	moved := func(by time.Duration, source history.LagSource, delay time.Duration) func(tape) {
		return func(h tape) {
			index := h.after(deleted)
			h.shift(index-1, by)
			h.lag(index, source, delay)
		}
	}
	checkRulings(t, outlivesTTL, map[string]ruling{
		"on time under lag":     {moved(0, history.LagAPI, 5*time.Second), judge.Passed, ""},
		"late":                  {moved(10*time.Second, history.LagAPI, 0), judge.Failed, "[deletedBy]"},
		"later than the lag":    {moved(10*time.Second, history.LagAPI, 2*time.Second), judge.Failed, "[deletedBy]"},
		"late by the server":    {moved(10*time.Second, history.LagAPI, 10*time.Second), judge.Inconclusive, "but the API server lagged for 10.0s"},
		"late by the processor": {moved(10*time.Second, history.LagCPU, 10*time.Second), judge.Inconclusive, "the processor lagged"},
		"early under lag":       {moved(-3*time.Second, history.LagAPI, time.Minute), judge.Failed, "[keptUntil]"},
		"late after earlier lag": {func(h tape) {
			h.lag(h.after("> finish"), history.LagAPI, time.Minute)
			h.shift(h.after(deleted)-1, 10*time.Second)
		}, judge.Failed, "[deletedBy]"},
		"overlapping lag counts once": {func(h tape) {
			moved(10*time.Second, history.LagAPI, 5*time.Second)(h)
			h.lag(h.after(deleted), history.LagHarness, 5*time.Second)
		}, judge.Failed, "[deletedBy]"},
		"late by lag, and wrong too": {func(h tape) {
			h.reviseNode(h.after("the workflow is Succeeded"), "A", `{"outputs": {"exitCode": "7"}}`)
			moved(10*time.Second, history.LagAPI, 10*time.Second)(h)
		}, judge.Failed, "[tree]"},
	})
}

// An engine that shows its finish late, with the true timestamp, seems to delete early.
func TestAStaleTimestampCountsOnlyUnderLag(t *testing.T) {
	seenLate := func(h tape) {
		h.shift(h.after("the workflow is Succeeded")-1, 4*time.Second)
		h.shift(h.after("the workflow is DELETED")-1, -4*time.Second)
	}
	checkRulings(t, outlivesTTL, map[string]ruling{
		"no lag": {seenLate, judge.Failed, "[keptUntil]"},
		"lag": {func(h tape) {
			seenLate(h)
			h.lag(h.after("the workflow is Succeeded"), history.LagHarness, 4*time.Second)
		}, judge.Inconclusive, "the harness lagged"},
	})
}

func TestHowAPlayEnded(t *testing.T) {
	ended := func(cause history.StopCause, source history.LagSource, delay time.Duration) func(tape) {
		return func(h tape) {
			h.giveUp(h.after("pod  $wf[0].a(0) started"), cause)
			end := h.Events[h.end()].At
			h.lag(h.end(), source, delay)
			h.Events[h.end()-1].At = end
		}
	}
	stuck := func(patch string) func(tape) {
		return func(h tape) {
			h.giveUp(h.after("the workflow is Running"), history.Stalled)
			h.addPod(h.end(), "stuck", "$wf[0].x")
			h.change(h.end(), history.KindPod, "stuck", patch)
		}
	}
	checkRulings(t, exhaustLimit, map[string]ruling{
		"a hang":                     {ended(history.Stalled, history.LagAPI, 0), judge.Failed, "[steps] it never came"},
		"a hang with a little lag":   {ended(history.Stalled, history.LagAPI, 5*time.Second), judge.Failed, "[steps]"},
		"a hang on a busy machine":   {ended(history.Stalled, history.LagCPU, 30*time.Second), judge.Failed, "[steps]"},
		"silence in an outage":       {ended(history.Stalled, history.LagAPI, 20*time.Second), judge.Inconclusive, "the API server lagged"},
		"too slow":                   {ended(history.Overran, history.LagCPU, 0), judge.Failed, "[steps]"},
		"too slow on a busy machine": {ended(history.Overran, history.LagCPU, 30*time.Second), judge.Inconclusive, "the processor lagged"},
		"a refusal":                  {ended(history.Refused, history.LagAPI, 0), judge.Failed, "[steps]"},
		"a crash":                    {ended(history.Crashed, history.LagAPI, 0), judge.Failed, "[crash]"},
		"lost events":                {ended(history.Spoiled, history.LagAPI, 0), judge.Inconclusive, "it never came"},
		"a rejected workflow":        {ended(history.Rejected, history.LagAPI, 0), judge.Inconclusive, "it never came"},
		"no last line":               {func(h tape) { h.Events = h.Events[:h.end()] }, judge.Inconclusive, "cut short"},
		"a pod that cannot start": {
			stuck(`{"status": {"containerStatuses": [{"name": "main", "state": {"waiting": {"reason": "ErrImagePull"}}}]}}`),
			judge.Inconclusive, "the cluster is not running the pod of",
		},
	})

	h := calm(t, exhaustLimit)
	rejectedFor := func(reason string) judge.Outcome {
		const file = "{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Error, mayBeRejected: %s}}\n---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow}"
		return judge.Judge(h.parse(fmt.Appendf(nil, file, reason)), h.History, judge.Options{}).Outcome
	}
	h.Expect(rejectedFor("never")).To(gomega.Equal(judge.Failed))
	h.giveUp(h.after("> submit"), history.Rejected)
	h.Expect(rejectedFor("never")).To(gomega.Equal(judge.Passed))
	h.Expect(rejectedFor("labels")).To(gomega.Equal(judge.Inconclusive))
	h.Expect(rejectedFor("true")).To(gomega.Equal(judge.Inconclusive))
	h.Expect(h.against("expect: {mayBeRejected: never, workflows: {other: {phase: Error}}}").Reason).To(gomega.ContainSubstring("were not played"))
}

func TestPremise(t *testing.T) {
	const right, wrong = "\nexpect: {phase: Succeeded}", "\nexpect: {phase: Failed}"
	for fields, want := range map[string]judge.Outcome{
		"premise: [retried < failed + 9s]" + right:   judge.Passed,
		"premise: [retried < failed + 9s]" + wrong:   judge.Failed,
		"premise: [completed > failed + 9s]" + right: judge.Passed,
		// The retry came after the failure, but not surely so, given the timestamps' resolution.
		"premise: [retried > failed]" + right:       judge.Inconclusive,
		"premise: [completed < failed]" + right:     judge.Inconclusive,
		"premise: [completed < failed]" + wrong:     judge.Inconclusive,
		"premise: [began(C) < failed + 9s]" + right: judge.Inconclusive,
		// A moment that never came may be the very fault.
		"premise: [began(C) < failed + 9s]" + wrong: judge.Failed,
	} {
		h := calm(t, outlivesTTL)
		h.Expect(h.against(fields).Outcome).To(gomega.Equal(want), fields)
	}

	h := recorded(t, "v3.5.5", outlivesTTL)
	h.Expect(blamed(h.against("premise: [deleted < failed]" + right))).To(gomega.ConsistOf("invariant/kept-while-unfinished"))
}

func TestScaleAndReactionTimeStretchBounds(t *testing.T) {
	h := calm(t, backoff)
	h.Scale = 3
	h.Expect(blamed(h.verdict())).To(gomega.ConsistOf("timing/1", "timing/3"))

	const prompt = "expect: {timing: ['created($wf(2)) <= ended($wf(1))']}"
	h.Expect(h.against(prompt).Outcome).To(gomega.Equal(judge.Failed))
	h.Reaction = 10 * time.Second
	h.Expect(h.against(prompt).Outcome).To(gomega.Equal(judge.Passed))
}
