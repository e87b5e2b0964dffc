package invariant

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// failureHasACause holds that a Workflow fails only with its root or its exit handler, by a shutdown or a deadline, or for an error that it names.
func failureHasACause(state *replay.State, r *replay.Revision) string {
	if !justCompleted(r) || !r.Workflow.Phase.Unsuccessful() {
		return ""
	}
	w := runOf(state, r.Workflow)
	root, handler := w.node(w.Name), w.node(w.Name+".onExit")
	wentWell := root != nil && root.Phase == history.Succeeded && (handler == nil || handler.Phase == history.Succeeded)
	switch {
	case w.mayBeCutShort():
	case wentWell && (w.Phase == history.Failed || w.Message == ""):
		return fmt.Sprintf("%s is %s although %s is Succeeded, and no exit handler failed", w.Title(), w.Phase, w.Path(w.Name))
	case root != nil && w.Message == "" && len(pathsOf(w.Workflow, func(node *replay.Node) bool { return node.Phase.Unsuccessful() })) == 0:
		return fmt.Sprintf("%s is %s with no message, and no node failed", w.Title(), w.Phase)
	}
	return ""
}

// passedOn matches the message of a node that has no error of its own.
var passedOn = regexp.MustCompile(`^(?:child '([^']*)' (?:failed|errored))?$`)

// nodeFailureHasACause holds that a node that is made of others fails only with one of them that is not excused, unless it names an error of its own.
func nodeFailureHasACause(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	node := change.After
	if !became(change, history.Failed, history.Error) || !slices.Contains([]string{"Steps", replay.TypeStepGroup, "DAG", "TaskGroup"}, node.Type) {
		return ""
	}
	w := runOf(state, r.Workflow)
	p, blames := w.placeOf(node.Name), passedOn.FindStringSubmatch(node.Message)
	if p == nil || blames == nil || w.mayBeCutShort() || w.hasTimeLimit(p) {
		return ""
	}
	// The death of a daemon ends what came after it.
	if blamed := w.Nodes[blames[1]]; blamed != nil && blamed.Phase.Unsuccessful() && !replay.Within(blamed.Name, node.Name) {
		return ""
	}
	failed := w.nodesWhere(func(inner *replay.Node) bool {
		return inner.Phase.Unsuccessful() && replay.Within(inner.Name, node.Name)
	})
	isCause := func(inner *replay.Node) bool {
		at := w.placeOf(inner.Name)
		switch {
		case at == nil:
			return true
		case at.role == asGroup:
			return at.outer.name == node.Name
		case at.role == asHook || at.role == asExitHook:
			// One that could not be started is an error of the template.
			return inner.Phase == history.Error
		}
		// A loop takes the phase of its items. Its continueOn speaks to the DAG.
		return at.isMemberOf(node.Name) && (node.Type == "TaskGroup" || p.template["failFast"] == true || member{inner, at}.failedOutright())
	}
	if slices.ContainsFunc(failed, isCause) {
		return ""
	}
	return fmt.Sprintf("node %s is %s although nothing in it failed that the spec does not excuse", w.Path(node.Name), node.Phase)
}

// hasTimeLimit reports a place that lies in a template whose time may run out. continueOn need not excuse that.
func (w run) hasTimeLimit(p *place) bool {
	for ; p != nil; p = p.outer {
		if p.template["timeout"] != nil || p.template["activeDeadlineSeconds"] != nil || w.retryStrategy(p).at("backoff")["maxDuration"] != nil {
			return true
		}
	}
	return false
}
