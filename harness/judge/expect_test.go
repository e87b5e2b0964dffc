package judge_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// expectations each hold with the first value in place of the ?, and break with the second.
var expectations = []struct {
	id, expect, holds, breaks string
	check, says               string
	advisory                  bool
}{
	{id: stepHooks, expect: "phase: ?", holds: "Succeeded", breaks: "Failed", check: "phase", says: "is Succeeded, not Failed"},
	{id: backoff, expect: "message: ?", holds: "retries left", breaks: "deadline", check: "message", says: `without "deadline"`, advisory: true},
	{id: outlivesTTL, expect: `tree: "$wf DAG Succeeded\n A Pod Succeeded\n?"`, holds: "  B Pod Succeeded", breaks: "", check: "tree", says: "B (Pod, Succeeded) should not exist"},
	{id: stepHooks, expect: "outputs: {?}", holds: "global: 1", breaks: "global: 2", check: "outputs", says: `is "1", not "2"`},
	{id: stepHooks, expect: "outputs: {?}", holds: "global: 1", breaks: "absent: ''", check: "outputs", says: "is missing"},
	{id: stepHooks, expect: "nodes: {b: {inputs: {from: ?}}}", holds: "attempt 1", breaks: "attempt", check: "nodes/b", says: `input "from" of b`},
	{id: stepHooks, expect: "nodes: {a: {outputs: {from: ?}}}", holds: "attempt 1", breaks: "a hook", check: "nodes/a", says: `output "from" of a`},
	{id: stepHooks, expect: "nodes: {b: {result: ?}}", holds: "hello", breaks: "''", check: "nodes/b", says: `the result of b is "hello"`},
	{id: stepHooks, expect: "nodes: {?: {result: hello}}", holds: "b", breaks: "c", check: "nodes/c", says: "node c is missing"},
	{id: outlivesTTL, expect: "nodes: {A: {pods: ?}}", holds: "2", breaks: "1", check: "nodes/A", says: "is 2, not 1"},
	{id: exhaustLimit, expect: "nodes: {a: {message: ?}}", holds: "retries", breaks: "limit", check: "nodes/a", says: "without", advisory: true},
	{id: outlivesTTL, expect: "pods: ?", holds: "3", breaks: "0", check: "pods", says: "is 3, not 0"},
	{id: stepHooks, expect: "maxLivePods: ?", holds: "2", breaks: "1", check: "maxLivePods", says: "2 pods were unfinished at once"},
	{id: stepHooks, expect: `holds: ['node("b").phase == "?"']`, holds: "Succeeded", breaks: "Failed", check: "holds/1", says: `its left side is "Succeeded"`},
	{id: stepHooks, expect: `holds: ['node("?").phase != "Failed"']`, holds: "b", breaks: "c", check: "holds/1", says: "cannot be evaluated"},
	{id: backoff, expect: `holds: ['workflow.spec.templates[0].retryStrategy.limit % 2 == ?']`, holds: "0", breaks: "1", check: "holds/1", says: "is false"},
	{id: stepHooks, expect: `advisory: ['podExists("?")']`, holds: "b", breaks: "c", check: "advisory/1", says: "is false", advisory: true},
	{id: stepHooks, expect: `either: {none: 'pod("b") == nil', some: 'len(pods("b")) == ?'}`, holds: "1", breaks: "2", check: "either", says: "none of the accepted"},
	{id: stepHooks, expect: "order: ['exited(a(0)) < ? < created(b)']", holds: "created(a(1))", breaks: "created(a(0))", check: "order/1", says: "should not come before"},
	{id: stepHooks, expect: "order: ['? < created(b)']", holds: "began(a)", breaks: "began(c)", check: "order/1", says: "began(c) never happened"},
	{id: backoff, expect: "order: ['?']", holds: "started($wf(0)) < completed", breaks: "completed < started($wf(0))", check: "order/1", says: "before `completed`"},
	{id: backoff, expect: "timing: ['created($wf(2)) >= exited($wf(1)) + ?']", holds: "6s", breaks: "18s", check: "timing/1", says: "too early"},
	{id: backoff, expect: "timing: ['created($wf(2)) <= ended($wf(1)) + ?']", holds: "12s", breaks: "1s", check: "timing/1", says: "too late"},
	{id: outlivesTTL, expect: "keptUntil: completed + ?", holds: "5s", breaks: "9s", check: "keptUntil", says: "kept for at least 9.0s"},
	{id: outlivesTTL, expect: "deletedBy: completed + ?", holds: "6s", breaks: "1s", check: "deletedBy", says: "was deleted only at"},
	{id: backoff, expect: "?: submitted + 1s", holds: "keptUntil", breaks: "deletedBy", check: "deletedBy", says: "still existed"},
	{id: outlivesTTL, expect: "at: {failed: {phase: ?}}", holds: "Failed", breaks: "Succeeded", check: "at/failed/phase", says: "at `failed`"},
	{id: stepHooks, expect: "workflows: {other: {phase: ?}}", holds: "Error", breaks: "Succeeded", check: "workflows/other/phase", says: "workflow $other is Error"},
}

// addWhatNoRecordingHas gives a play of stepHooks a global output, a result and a second Workflow.
func addWhatNoRecordingHas(h tape) {
	h.revise(h.end(), `{"status": {"outputs": {"parameters": [{"name": "global", "value": "1"}]}}}`)
	h.reviseNode(h.end(), "b", `{"outputs": {"result": "hello"}}`)
	h.change(h.end(), history.KindWorkflow, "second", `{"metadata": {"name": "second", "labels": {"workflows.argoproj.io/completed": "true"}},
		"status": {"phase": "Error", "finishedAt": "2026-01-01T00:00:00Z", "conditions": [{"type": "Completed", "status": "True"}]}}`)
	h.insert(h.end(), history.Event{Alias: &history.Alias{Alias: "other", Workflow: "second"}})
}

func TestEachExpectationHoldsAndBreaks(t *testing.T) {
	for _, test := range expectations {
		t.Run(test.check, func(t *testing.T) {
			h := calm(t, test.id)
			if test.id == stepHooks {
				addWhatNoRecordingHas(h)
			}
			with := func(value string) judge.Verdict {
				return h.against("expect:\n  " + strings.Replace(test.expect, "?", value, 1))
			}
			h.Expect(with(test.holds)).To(gomega.And(gomega.HaveField("Outcome", judge.Passed), gomega.HaveField("Findings", gomega.BeEmpty())))
			broken := with(test.breaks)
			h.Expect(broken.Findings).To(gomega.ConsistOf(gomega.And(
				gomega.HaveField("Check", test.check), gomega.HaveField("Message", gomega.ContainSubstring(test.says)),
			)))
			h.Expect(broken.Outcome).To(gomega.Equal(map[bool]judge.Outcome{true: judge.Passed, false: judge.Failed}[test.advisory]))
			h.Expect(scenario.IsCheck(test.check)).To(gomega.BeTrue())
		})
	}
}

func TestEveryKindOfExpectationHasACase(t *testing.T) {
	// TestHowAPlayEnded has mayBeRejected.
	tested := map[string]bool{"": true, "mayBeRejected": true}
	for _, test := range expectations {
		kind, _, _ := strings.Cut(test.check, "/")
		tested[kind] = true
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[scenario.Expectations]()) {
		if kind, _, _ := strings.Cut(field.Tag.Get("json"), ","); !tested[kind] {
			t.Errorf("no case holds and breaks %s", kind)
		}
	}
}

func TestEitherSaysWhichItSaw(t *testing.T) {
	h := calm(t, stepHooks)
	h.Expect(h.against(`expect: {either: {ran: 'pod("b") != nil', skipped: 'pod("b") == nil'}}`).Seen).To(gomega.ConsistOf("ran"))
}

func TestAWorkflowThatNeverExistedFails(t *testing.T) {
	h := calm(t, stepHooks)
	h.Expect(blamed(h.against("expect: {workflows: {other: {pods: 0}}}"))).To(gomega.ConsistOf("workflows/other/phase"))
}

func TestARejectedWorkflowLeavesTheOthersToBeJudged(t *testing.T) {
	h := calm(t, stepHooks)
	h.insert(h.end(), history.Event{Alias: &history.Alias{Alias: "other", Workflow: "second", Rejected: true, Reason: `"second" is invalid: spec.podGC: no`}})
	for _, other := range []string{"{}", "{other: {phase: Error}}", "{other: {mayBeRejected: true}}", "{other: {mayBeRejected: labels}}", "{other: {mayBeRejected: second}}"} {
		h.Expect(h.against("expect: {phase: Succeeded, mayBeRejected: podGC, workflows: "+other+"}").Outcome).To(gomega.Equal(judge.Inconclusive), other)
	}
	const expect = "expect: {workflows: {other: {mayBeRejected: podGC, phase: Error}}, phase: "
	h.Expect(h.against(expect + "Succeeded}")).To(gomega.And(gomega.HaveField("Outcome", judge.Passed), gomega.HaveField("Seen", gomega.HaveLen(1))))
	h.Expect(blamed(h.against(expect + "Failed}"))).To(gomega.ConsistOf("phase"))
}
