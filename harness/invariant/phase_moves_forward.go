package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// phaseMovesForward holds that a Workflow goes from no phase through Pending and Running to a final one.
func phaseMovesForward(_ *replay.State, r *replay.Revision) string {
	before, after := r.Before.Phase, r.Workflow.Phase
	waitsForClaim := before == history.Running && after == history.Pending && specHas(r.Workflow, "volumeClaimTemplates")
	if before == after || r.Restarted || waitsForClaim || rank(after) > rank(before) {
		return ""
	}
	return fmt.Sprintf("%s went from %s to %s", r.Workflow.Title(), before, after)
}
