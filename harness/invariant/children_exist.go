package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// childrenExist holds that every listed child exists, unless parallelism holds it back.
func childrenExist(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !gainedChildren(change) {
		return ""
	}
	for _, id := range change.After.Children {
		if r.Workflow.Nodes[id] == nil && !specHas(r.Workflow, "parallelism") {
			return fmt.Sprintf("node %s lists the child %s, which does not exist", pathOf(r, change), id)
		}
	}
	return ""
}
