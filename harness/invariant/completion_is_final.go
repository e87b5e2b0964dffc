package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// completionIsFinal holds that no node comes, goes or changes its phase after the end.
func completionIsFinal(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !r.Before.Phase.Final() || change.Before != nil && change.After != nil && change.Before.Phase == change.After.Phase {
		return ""
	}
	return fmt.Sprintf("node %s changed after %s had ended", pathOf(r, change), r.Workflow.Title())
}
