package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// progressGrows holds that in N/M, N is at most M, and M never shrinks.
func progressGrows(_ *replay.State, r *replay.Revision) string {
	var doneBefore, totalBefore, done, total int
	if _, err := fmt.Sscanf(r.Workflow.Progress, "%d/%d", &done, &total); err != nil {
		return ""
	}
	_, _ = fmt.Sscanf(r.Before.Progress, "%d/%d", &doneBefore, &totalBefore)
	// After a manual retry, the first revision with a phase counts afresh.
	if done > total || total < totalBefore && rank(r.Before.Phase) == rank(history.Running) {
		return fmt.Sprintf("the progress of %s went from %q to %q", r.Workflow.Title(), r.Before.Progress, r.Workflow.Progress)
	}
	return ""
}
