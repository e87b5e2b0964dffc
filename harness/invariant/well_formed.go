package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// wellFormed holds that the fields of a status have their types.
func wellFormed(_ *replay.State, r *replay.Revision) string {
	if r.Malformed != nil {
		return fmt.Sprintf("the status of %s is malformed: %v", r.Workflow.Title(), r.Malformed)
	}
	return ""
}
