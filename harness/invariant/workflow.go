package invariant

import (
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// specHas reports whether a key is set anywhere in a Workflow's spec, or in what it has stored.
// Several invariants have exceptions that only some features can cause.
func specHas(workflow *replay.Workflow, keys ...string) bool {
	for key := range format.Within(allWritten(workflow)) {
		if slices.Contains(keys, key) {
			return true
		}
	}
	return false
}

func allWritten(workflow *replay.Workflow) []any {
	return []any{workflow.Spec, workflow.StoredSpec, workflow.StoredTemplates}
}

// mayBeCutShort reports a shutdown or a deadline, after which an engine may leave or revise nodes.
func mayBeCutShort(state *replay.State, workflow *replay.Workflow) bool {
	if workflow.Setting("shutdown") != nil {
		return true
	}
	deadline, isSet := workflow.Deadline()
	return isSet && !state.Epoch.Add(state.Now+history.Resolution).Before(deadline)
}

func rank(phase history.Phase) int {
	switch {
	case phase.Final():
		return 3
	case phase == history.Running:
		return 2
	case phase == history.Pending:
		return 1
	}
	return 0
}

func justCompleted(revision *replay.Revision) bool {
	return revision.Workflow.Phase.Final() && !revision.Before.Phase.Final()
}
