package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// keptWhileUnfinished holds that the engine deletes only a finished Workflow.
func keptWhileUnfinished(_ *replay.State, r *replay.Revision) string {
	if r.JustDeleted && !r.Workflow.Phase.Final() && !r.Workflow.DeletedByUser {
		return fmt.Sprintf("%s was deleted while %s", r.Workflow.Title(), r.Workflow.Phase)
	}
	return ""
}
