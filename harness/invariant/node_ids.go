package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// nodeIDs holds that a node's id follows from its name.
func nodeIDs(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	node, want := change.Node(), r.Workflow.Name
	if node.Name != want {
		want = fmt.Sprintf("%s-%d", want, nameHash(node.Name))
	}
	if change.Before != nil || node.Key == want {
		return ""
	}
	return fmt.Sprintf("node %s has the id %s, not %s", pathOf(r, change), node.Key, want)
}
