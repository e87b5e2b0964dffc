package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// attemptsWithinLimit holds that there is at most one attempt more than the limit.
func attemptsWithinLimit(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	attempts := attemptsOf(r.Workflow, change.After)
	if len(attempts) < 2 {
		return ""
	}
	w := runOf(state, r.Workflow)
	if limit, isKnown := w.retryStrategy(w.placeOf(change.After.Name)).count("limit"); isKnown && len(attempts) > limit+1 {
		return fmt.Sprintf("node %s made %d attempts with a limit of %d", pathOf(r, change), len(attempts), limit)
	}
	return ""
}
