package invariant

import (
	"github.com/wfconform/wfconform/harness/history/replay"
)

// finishTimesAreSet holds that every finished node of a finished Workflow has a finishedAt.
func finishTimesAreSet(_ *replay.State, r *replay.Revision) string {
	if !justCompleted(r) {
		return ""
	}
	unset := pathsOf(r.Workflow, func(node *replay.Node) bool { return node.Phase.Final() && node.FinishedAt.IsZero() })
	if len(unset) == 0 {
		return ""
	}
	return "these finished nodes have no finishedAt: " + replay.Summarise(unset)
}
