package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// startTimeIsFixed holds that startedAt never changes, nor passes finishedAt.
func startTimeIsFixed(_ *replay.State, r *replay.Revision) string {
	if r.Restarted {
		return ""
	}
	return startTimeFault(r.Workflow.Title(), r.Before.Lifecycle, r.Workflow.Lifecycle, true)
}

func nodeStartTimeIsFixed(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if change.Before == nil || change.After == nil {
		return ""
	}
	// A pod's finishedAt comes from the node's clock.
	return startTimeFault("node "+pathOf(r, change), change.Before.Lifecycle, change.After.Lifecycle, change.After.Type != replay.TypePod)
}

func startTimeFault(owner string, before, after replay.Lifecycle, oneClock bool) string {
	switch {
	case !before.StartedAt.IsZero() && !before.StartedAt.Equal(after.StartedAt):
		return fmt.Sprintf("the startedAt of %s changed", owner)
	case oneClock && !after.FinishedAt.IsZero() && after.FinishedAt.Before(after.StartedAt):
		return fmt.Sprintf("%s finished before it started", owner)
	}
	return ""
}
