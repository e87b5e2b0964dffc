package invariant

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// successIsEarned holds that a Workflow succeeds only if neither its root nor its exit handler failed.
func successIsEarned(state *replay.State, r *replay.Revision) string {
	if !justCompleted(r) || r.Workflow.Phase != history.Succeeded {
		return ""
	}
	w := runOf(state, r.Workflow)
	for _, name := range []string{w.Name, w.Name + ".onExit"} {
		if node := w.node(name); node != nil && node.Phase.Unsuccessful() {
			return fmt.Sprintf("%s is Succeeded although %s is %s", w.Title(), w.Path(name), node.Phase)
		}
	}
	return ""
}

// nodeSuccessIsEarned holds that a node succeeds only if the spec excuses each failure among its members.
func nodeSuccessIsEarned(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !became(change, history.Succeeded) || change.After.Type == replay.TypeRetry {
		return ""
	}
	w, node := runOf(state, r.Workflow), change.After
	p := w.placeOf(node.Name)
	if p == nil || p.mayBeDaemon() {
		return ""
	}
	if code := node.Outputs.ExitCode; node.Type == replay.TypePod && code != nil && *code != "0" && !history.StandIns.MatchString(*code) {
		return fmt.Sprintf("node %s is Succeeded although its exit code is %s", w.Path(node.Name), *code)
	}
	for _, m := range w.members(p) {
		if m.failedOutright() && !m.mayBeDaemon() && (m.role != asTask || w.reachesTarget(m)) {
			return fmt.Sprintf("node %s is Succeeded although %s is %s, and nothing in the spec excuses that", w.Path(node.Name), w.Path(m.Name), m.Phase)
		}
	}
	return ""
}

// reachesTarget reports a task that is a target, or that leads to one through tasks that did not run. No task has then handled its failure.
func (w run) reachesTarget(task member) bool {
	dag := task.outer
	return slices.Contains(dag.upstream(func(name string) bool {
		node := w.node(dag.name + "." + name)
		return didNotRun(node) && !w.isCopied(node)
	}), task.call.text("name"))
}
