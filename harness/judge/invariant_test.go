package judge_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/invariant"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// The edits are made to a play of stepHooks.

// midway is when a(0) has failed, and a(1) has begun.
func (h tape) midway() int { return h.after("node $wf[0].a(1) ") }

func workflowEdit(patch string) func(tape) { return func(h tape) { h.revise(h.midway(), patch) } }

func nodeEdit(address, patch string) func(tape) {
	return func(h tape) { h.reviseNode(h.midway(), address, patch) }
}

func specEdit(spec string) func(tape) {
	return func(h tape) { h.revise(h.after("the workflow is Running"), `{"spec": `+spec+`}`) }
}

func deletion(h tape) {
	h.revise(h.midway(), "{}")
	h.Events[h.midway()].Change.Deleted = true
}

func addChild(parent, child string) func(tape) {
	return func(h tape) {
		children := replay.Final((&history.History{Header: h.Header, Events: h.Events[:h.midway()]})).Node("wf", parent).Children
		id := child
		if node := replay.Final(h.History).Node("wf", child); node != nil {
			id = node.Key
		}
		list := ""
		for _, each := range children {
			list += fmt.Sprintf("%q, ", each)
		}
		nodeEdit(parent, fmt.Sprintf(`{"children": [%s%q]}`, list, id))(h)
	}
}

// inTurn applies the last edit first, as each is inserted ahead of those already at its place.
func inTurn(edits ...func(tape)) func(tape) {
	return func(h tape) {
		for _, edit := range slices.Backward(edits) {
			edit(h)
		}
	}
}

func addAttempt(number int) func(tape) {
	return inTurn(
		workflowEdit(fmt.Sprintf(`{"status": {"nodes": {"new": {"id": "new", "name": "$wf[0].a(%d)", "type": "Pod", "phase": "Pending"}}}}`, number)),
		addChild("a", "new"),
	)
}

var (
	failEarly  = workflowEdit(`{"status": {"phase": "Failed"}}`)
	reviveNode = nodeEdit("a(0)", `{"phase": "Running"}`)
	secondPod  = func(h tape) { h.addPod(h.after("pod  $wf[0].a(0) started"), "twin", "$wf[0].a(0)") }
)

var breaches = []struct {
	invariant, says string
	edit            func(tape)
}{
	{"well-formed", "is malformed", nodeEdit("a(0)", `{"outputs": {"exitCode": 1}}`)},
	{"kept-while-unfinished", "deleted while Running", deletion},
	{"phase-moves-forward", "from Running to Pending", workflowEdit(`{"status": {"phase": "Pending"}}`)},
	{"phase-moves-forward", "from Succeeded to Running", func(h tape) { h.revise(h.end(), `{"status": {"phase": "Running"}}`) }},
	{"phase-moves-forward", "from Succeeded to Failed", func(h tape) { h.revise(h.end(), `{"status": {"phase": "Failed"}}`) }},
	{"completion-is-final", "b changed after the workflow had ended", func(h tape) { h.reviseNode(h.end(), "b", `{"phase": "Error"}`) }},
	{"completion-leaves-nothing-running", "ended as Failed while these nodes had not finished", failEarly},
	{"completion-leaves-nothing-running", "ended as Failed", inTurn(specEdit(`{"activeDeadlineSeconds": 3600}`), failEarly)},
	{"nodes-persist", "a(0) disappeared", nodeEdit("a(0)", "null")},
	{"nodes-persist", "a lost a child", nodeEdit("a", `{"children": []}`)},
	{"nodes-persist", "a lists a child twice", addChild("a", "a(0)")},
	{"nodes-persist", `has the id "x"`, nodeEdit("a", `{"id": "x"}`)},
	{"nodes-persist", "changed its name, type or boundary", nodeEdit("a", `{"type": "DAG"}`)},
	{"no-cycles", "lead in a circle", addChild("a(0)", "$wf")},
	{"node-phase-moves-forward", "a(0) went from Failed to Running", reviveNode},
	{"node-phase-moves-forward", "a(0) went from Failed to Succeeded", nodeEdit("a(0)", `{"phase": "Succeeded"}`)},
	{"node-phase-moves-forward", "a went from Failed to Pending", inTurn(nodeEdit("a", `{"phase": "Failed"}`), nodeEdit("a", `{"phase": "Pending"}`))},
	{"attempts-in-sequence", "there is no attempt 2", addAttempt(3)},
	{"attempts-in-sequence", "a(2) began while attempt 1 was Pending", addAttempt(2)},
	{"attempts-within-limit", "made 3 attempts with a limit of 1", addAttempt(2)},
	{"retry-follows-last-attempt", "a(1), is Pending", nodeEdit("a", `{"phase": "Succeeded"}`)},
	{"one-live-pod", "a(0) has two live pods", secondPod},

	{"completion-is-atomic", "the completed label: true", workflowEdit(`{"metadata": {"labels": {"workflows.argoproj.io/completed": "true"}}}`)},
	{"start-time-is-fixed", "startedAt of the workflow changed", workflowEdit(`{"status": {"startedAt": "2020-01-01T00:00:00Z"}}`)},
	{"start-time-is-fixed", "a finished before it started", nodeEdit("a", `{"finishedAt": "2020-01-01T00:00:00Z"}`)},
	{"finish-times-are-set", "no finishedAt: $wf[0].a(0)", nodeEdit("a(0)", `{"finishedAt": null}`)},
	{"children-exist", "the child ghost", addChild("a(0)", "ghost")},
	{"nodes-are-reachable", "$wf.x has no parent", workflowEdit(`{"status": {"nodes": {"x": {"id": "x", "name": "$wf.x"}}}}`)},
	{"progress-grows", `to "0/1"`, workflowEdit(`{"status": {"progress": "0/1"}}`)},
	{"progress-grows", `to "9/8"`, workflowEdit(`{"status": {"progress": "9/8"}}`)},
	{"templates-are-untouched", "spec.templates of the workflow was changed", specEdit(`{"templates": []}`)},
	{"node-ids", "has the id new", addAttempt(2)},
	{"node-flags", "lacks nodeFlag.hooked", nodeEdit("a.hooks.running", `{"nodeFlag": null}`)},
	{"node-flags", "a(2) lacks nodeFlag.retried", addAttempt(2)},
	{"pod-names", "is named twin", secondPod},
}

// invariantNames maps each invariant's name to whether it is advisory.
func invariantNames() map[string]bool {
	names := map[string]bool{}
	for _, each := range invariant.All() {
		names[each.Name] = each.Advisory
	}
	return names
}

func TestEachInvariantHoldsAndBreaks(t *testing.T) {
	untested := invariantNames()
	for _, property := range properties {
		delete(untested, property.invariant)
	}
	for _, breach := range breaches {
		delete(untested, breach.invariant)
		t.Run(breach.invariant, func(t *testing.T) {
			h, check := calm(t, stepHooks), "invariant/"+breach.invariant
			h.Expect(judge.Invariants(h.History)).To(gomega.BeEmpty())
			breach.edit(h)
			h.Expect(h.verdict().Findings).To(gomega.ContainElement(gomega.And(
				gomega.HaveField("Check", check), gomega.HaveField("Message", gomega.ContainSubstring(breach.says)),
			)))
			h.Expect(slices.Contains(blamed(h.verdict()), check)).To(gomega.Equal(!invariantNames()[breach.invariant]))
			h.Expect(scenario.IsCheck(check)).To(gomega.BeTrue())
		})
	}
	if len(untested) > 0 {
		t.Errorf("no case breaks these invariants: %v", untested)
	}
}

func TestWhatASoundEngineMayDo(t *testing.T) {
	userDeletes := func(h tape) {
		h.insert(h.midway(), history.Event{Action: &history.Action{Verb: history.VerbDelete, Workflow: "wf"}})
	}
	losePod := func(h tape) {
		h.change(h.after("pod  $wf[0].a(0) started"), history.KindPod, replay.Final(h.History).LastPod("wf", "a(0)").UID, `{"metadata": {"deletionTimestamp": "2020-01-01T00:00:00Z"}}`)
	}
	for name, test := range map[string]struct {
		invariant string
		edit      func(tape)
	}{
		"a user deletes it":         {"kept-while-unfinished", inTurn(userDeletes, deletion)},
		"it waits for a claim":      {"phase-moves-forward", inTurn(specEdit(`{"volumeClaimTemplates": []}`), workflowEdit(`{"status": {"phase": "Pending"}}`))},
		"a late message":            {"completion-is-final", func(h tape) { h.reviseNode(h.end(), "b", `{"message": "late"}`) }},
		"it is stopped":             {"completion-leaves-nothing-running", inTurn(specEdit(`{"shutdown": "Stop"}`), failEarly)},
		"its deadline passes":       {"completion-leaves-nothing-running", inTurn(specEdit(`{"activeDeadlineSeconds": 1}`), failEarly)},
		"a stored deadline passes":  {"completion-leaves-nothing-running", inTurn(workflowEdit(`{"status": {"storedWorkflowTemplateSpec": {"activeDeadlineSeconds": 1}}}`), failEarly)},
		"a stored template fails":   {"completion-leaves-nothing-running", inTurn(workflowEdit(`{"status": {"storedTemplates": {"namespaced/lib/t": {"failFast": true}}}}`), failEarly)},
		"a stopped node is revised": {"node-phase-moves-forward", inTurn(specEdit(`{"shutdown": "Stop"}`), reviveNode)},
		"a hook's error":            {"node-phase-moves-forward", nodeEdit("a(0)", `{"phase": "Error"}`)},
		"a step group reopens":      {"node-phase-moves-forward", inTurn(nodeEdit("[0]", `{"phase": "Failed"}`), nodeEdit("[0]", `{"phase": "Running"}`))},
		"a daemon is ready":         {"retry-follows-last-attempt", inTurn(nodeEdit("a(1)", `{"daemoned": true}`), nodeEdit("a", `{"phase": "Succeeded"}`))},
		"a lost pod is replaced":    {"one-live-pod", inTurn(losePod, secondPod)},
	} {
		t.Run(name, func(t *testing.T) {
			h := calm(t, stepHooks)
			test.edit(h)
			h.Expect(invariantNames()).To(gomega.HaveKey(test.invariant))
			h.Expect(judge.Invariants(h.History)).NotTo(gomega.ContainElement(gomega.HaveField("Check", "invariant/"+test.invariant)))
		})
	}
}

func TestOnlyAManualRetryMayRestartAWorkflow(t *testing.T) {
	h := calm(t, outlivesTTL)
	h.Expect(judge.Invariants(h.History)).To(gomega.BeEmpty())
	h.Events[h.after("> retry")-1].Action.Verb = "resume"
	h.Expect(blamed(h.verdict())).To(gomega.ContainElements("invariant/phase-moves-forward", "invariant/nodes-persist"))
}
