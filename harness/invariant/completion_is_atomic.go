package invariant

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// completionIsAtomic holds that the final phase, finishedAt, the label and the condition come in one revision.
func completionIsAtomic(_ *replay.State, r *replay.Revision) string {
	w := r.Workflow
	final, finishTime := w.Phase.Final(), !w.FinishedAt.IsZero()
	label := w.Labels[replay.Prefix+"completed"] == "true"
	condition := slices.Contains(w.Conditions, replay.Condition{Type: "Completed", Status: "True"})
	if finishTime == final && label == final && condition == final {
		return ""
	}
	return fmt.Sprintf("%s is %s with finishedAt set: %t, the completed label: %t, and the Completed condition: %t", w.Title(), w.Phase, finishTime, label, condition)
}
