package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// nodeFlags holds that hooks and attempts are flagged as such.
func nodeFlags(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if change.After == nil {
		return ""
	}
	if change.After.IsHook() && !change.After.NodeFlag.Hooked && change.After.Phase != history.Error {
		return fmt.Sprintf("the hook %s lacks nodeFlag.hooked", pathOf(r, change))
	}
	for _, attempt := range attemptsOf(r.Workflow, change.After) {
		if !attempt.NodeFlag.Retried {
			return fmt.Sprintf("the attempt %s lacks nodeFlag.retried", r.Workflow.Path(attempt.Name))
		}
	}
	return ""
}
