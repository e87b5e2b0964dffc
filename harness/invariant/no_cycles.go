package invariant

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// noCycles holds that children never lead in a circle. It searches from the changed nodes alone, since a new cycle must pass through one.
func noCycles(_ *replay.State, r *replay.Revision) string {
	const onPath, cleared = 1, 2
	marks := map[string]int{}
	var cyclic func(id string) bool
	cyclic = func(id string) bool {
		node := r.Workflow.Nodes[id]
		if node == nil || marks[id] != 0 {
			return marks[id] == onPath
		}
		marks[id] = onPath
		found := slices.ContainsFunc(node.Children, cyclic)
		marks[id] = cleared
		return found
	}
	for _, change := range r.Nodes {
		if gainedChildren(change) && cyclic(change.After.Key) {
			return fmt.Sprintf("the children of node %s lead in a circle", pathOf(r, change))
		}
	}
	return ""
}
