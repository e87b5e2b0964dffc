package invariant

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// attemptsInSequence holds that attempts are numbered without gaps, and each follows an unsuccessful one.
func attemptsInSequence(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !gainedChildren(change) {
		return ""
	}
	attempts := attemptsOf(r.Workflow, change.After)
	for i, attempt := range attempts {
		path := r.Workflow.Path(attempt.Name)
		if attempt.number != i {
			return fmt.Sprintf("attempt %s began, but there is no attempt %d", path, i)
		}
		isNew := change.Before == nil || !slices.Contains(change.Before.Children, attempt.Key)
		if i > 0 && isNew && !attempts[i-1].Phase.Unsuccessful() {
			return fmt.Sprintf("attempt %s began while attempt %d was %s", path, i-1, attempts[i-1].Phase)
		}
	}
	return ""
}
