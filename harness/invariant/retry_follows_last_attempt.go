package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// retryFollowsLastAttempt holds that a Retry node succeeds only with its last attempt.
func retryFollowsLastAttempt(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	attempts := attemptsOf(r.Workflow, change.After)
	if len(attempts) == 0 || change.After.Phase != history.Succeeded {
		return ""
	}
	// A daemon counts as done while it still runs.
	if last := attempts[len(attempts)-1]; last.Phase != history.Succeeded && !last.Daemoned {
		return fmt.Sprintf("the Retry node %s is Succeeded while its last attempt, %s, is %s", pathOf(r, change), r.Workflow.Path(last.Name), last.Phase)
	}
	return ""
}
