package judge

import (
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// invariant is a guarantee that holds on every revision of every scenario.
// Its functions say how an update breaks it, or return "".
type invariant struct {
	name     string
	advisory bool
	workflow func(*replay.State, *replay.Revision) string
	// node sees each node that a revision changed.
	node func(*replay.State, *replay.Revision, replay.NodeChange) string
	pod  func(*replay.State, *replay.PodChange) string
}

// invariants returns a fresh set, as some of them remember earlier revisions.
func invariants() []invariant {
	return []invariant{
		{name: "well-formed", workflow: wellFormed},
		{name: "kept-while-unfinished", workflow: keptWhileUnfinished},
		{name: "phase-moves-forward", workflow: phaseMovesForward},
		{name: "completion-is-final", node: completionIsFinal},
		{name: "completion-leaves-nothing-running", workflow: completionLeavesNothingRunning},
		{name: "nodes-persist", node: nodesPersist},
		{name: "no-cycles", workflow: noCycles},
		{name: "node-phase-moves-forward", node: nodePhaseMovesForward},
		{name: "attempts-in-sequence", node: attemptsInSequence},
		{name: "attempts-within-limit", node: attemptsWithinLimit},
		{name: "retry-follows-last-attempt", node: retryFollowsLastAttempt},
		{name: "one-live-pod", pod: oneLivePod()},

		{name: "completion-is-atomic", advisory: true, workflow: completionIsAtomic},
		{name: "start-time-is-fixed", advisory: true, workflow: startTimeIsFixed, node: nodeStartTimeIsFixed},
		{name: "finish-times-are-set", advisory: true, workflow: finishTimesAreSet},
		{name: "children-exist", advisory: true, node: childrenExist},
		{name: "nodes-are-reachable", advisory: true, workflow: nodesAreReachable},
		{name: "progress-grows", advisory: true, workflow: progressGrows},
		{name: "templates-are-untouched", advisory: true, workflow: templatesAreUntouched()},
		{name: "node-ids", advisory: true, node: nodeIDs},
		{name: "node-flags", advisory: true, node: nodeFlags},
		{name: "pod-names", advisory: true, pod: podNames},
	}
}

func (i invariant) see(state *replay.State, update replay.Update) string {
	if update.Pod != nil && i.pod != nil {
		return i.pod(state, update.Pod)
	}
	if update.Revision == nil {
		return ""
	}
	if i.workflow != nil {
		if message := i.workflow(state, update.Revision); message != "" {
			return message
		}
	}
	// A user's client, not the controller, writes the nodes of a first or a restarted revision.
	if i.node == nil || update.Revision.First || update.Revision.Restarted {
		return ""
	}
	for _, change := range update.Revision.Nodes {
		if message := i.node(state, update.Revision, change); message != "" {
			return message
		}
	}
	return ""
}

// specHas reports whether a key is set anywhere in a Workflow's spec. Several
// invariants have exceptions that only some features can cause.
func specHas(workflow *replay.Workflow, keys ...string) bool {
	for _, key := range keys {
		if hasKey(workflow.Spec, key) {
			return true
		}
	}
	return false
}

func hasKey(value any, key string) bool {
	switch value := value.(type) {
	case map[string]any:
		for name, inner := range value {
			if name == key || hasKey(inner, key) {
				return true
			}
		}
	case []any:
		for _, inner := range value {
			if hasKey(inner, key) {
				return true
			}
		}
	}
	return false
}

// mayBeCutShort reports a shutdown or a deadline, after which an engine may leave or revise nodes.
func mayBeCutShort(state *replay.State, workflow *replay.Workflow) bool {
	if workflow.Spec["shutdown"] != nil {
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
