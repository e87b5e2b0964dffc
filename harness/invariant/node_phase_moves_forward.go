package invariant

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// nodePhaseMovesForward holds that a node goes from Pending through Running to a final phase.
func nodePhaseMovesForward(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if change.Before == nil || change.After == nil {
		return ""
	}
	before, after := change.Before.Phase, change.After.Phase
	switch {
	case before == after || rank(after) > rank(before):
	case change.After.Type == replay.TypeStepGroup && after == history.Running:
	case change.After.Type == replay.TypeStepGroup && after == history.Failed && specHas(r.Workflow, "daemon"):
	case after == history.Error && specHas(r.Workflow, "hooks"):
	case before == history.Failed && mayBeCutShort(state, r.Workflow):
	case before == history.Running && after == history.Pending && lostAPod(state, change.After):
	default:
		return fmt.Sprintf("node %s went from %s to %s", pathOf(r, change), before, after)
	}
	return ""
}

func lostAPod(state *replay.State, node *replay.Node) bool {
	return slices.ContainsFunc(state.Pods, func(pod *replay.Pod) bool { return pod.Node == node.Name && pod.Deleted != nil })
}
