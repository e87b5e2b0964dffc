package judge

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

func wellFormed(_ *replay.State, r *replay.Revision) string {
	if r.Malformed != nil {
		return fmt.Sprintf("the status of %s is malformed: %v", r.Workflow.Title(), r.Malformed)
	}
	return ""
}

func keptWhileUnfinished(_ *replay.State, r *replay.Revision) string {
	if r.JustDeleted && !r.Workflow.Phase.Final() && !r.Workflow.DeletedByUser {
		return fmt.Sprintf("%s was deleted while %s", r.Workflow.Title(), r.Workflow.Phase)
	}
	return ""
}

func phaseMovesForward(_ *replay.State, r *replay.Revision) string {
	before, after := r.Before.Phase, r.Workflow.Phase
	waitsForClaim := before == history.Running && after == history.Pending && specHas(r.Workflow, "volumeClaimTemplates")
	if before == after || r.Restarted || waitsForClaim || rank(after) > rank(before) {
		return ""
	}
	return fmt.Sprintf("%s went from %s to %s", r.Workflow.Title(), before, after)
}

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

func completionLeavesNothingRunning(state *replay.State, r *replay.Revision) string {
	w := r.Workflow
	if !justCompleted(r) || w.Phase == history.Error || w.Phase == history.Failed && (mayBeCutShort(state, w) || specHas(w, "failFast")) {
		return ""
	}
	unfinished := pathsOf(w, func(node *replay.Node) bool { return !node.Phase.Final() })
	if len(unfinished) == 0 {
		return ""
	}
	return fmt.Sprintf("%s ended as %s while these nodes had not finished: %s", w.Title(), w.Phase, summarise(unfinished))
}

func finishTimesAreSet(_ *replay.State, r *replay.Revision) string {
	if !justCompleted(r) {
		return ""
	}
	unset := pathsOf(r.Workflow, func(node *replay.Node) bool { return node.Phase.Final() && node.FinishedAt.IsZero() })
	if len(unset) == 0 {
		return ""
	}
	return "these finished nodes have no finishedAt: " + summarise(unset)
}

func startTimeIsFixed(_ *replay.State, r *replay.Revision) string {
	if r.Restarted {
		return ""
	}
	return startTimeFault(r.Workflow.Title(), r.Before.Lifecycle, r.Workflow.Lifecycle, true)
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

func pathsOf(workflow *replay.Workflow, wanted func(*replay.Node) bool) []string {
	var paths []string
	for _, node := range workflow.Nodes {
		if wanted(node) {
			paths = append(paths, workflow.Path(node.Name))
		}
	}
	slices.Sort(paths)
	return paths
}
