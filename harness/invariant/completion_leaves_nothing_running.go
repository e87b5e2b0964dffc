package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// completionLeavesNothingRunning holds that a finished Workflow has only finished nodes.
func completionLeavesNothingRunning(state *replay.State, r *replay.Revision) string {
	w := r.Workflow
	if !justCompleted(r) || w.Phase == history.Error || w.Phase == history.Failed && (mayBeCutShort(state, w) || specHas(w, "failFast")) {
		return ""
	}
	unfinished := pathsOf(w, func(node *replay.Node) bool { return !node.Phase.Final() })
	if len(unfinished) == 0 {
		return ""
	}
	return fmt.Sprintf("%s ended as %s while these nodes had not finished: %s", w.Title(), w.Phase, replay.Summarise(unfinished))
}
