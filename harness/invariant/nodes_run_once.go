package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// nodesRunOnce holds that a node whose pod ran to its end gets no other, be it a step, a hook or an exit handler.
// A manual retry may run it again, and so may an engine from which the harness took the pod.
func nodesRunOnce() Invariant {
	var harness interference
	latest := map[string]*replay.Pod{}
	return Invariant{Name: "nodes-run-once", event: harness.note, pod: func(state *replay.State, change *replay.PodChange) string {
		pod := change.After
		if change.Before.Created != nil || pod.Node == "" {
			return ""
		}
		earlier := latest[pod.Node]
		latest[pod.Node] = pod
		if earlier == nil || earlier.Started == nil || earlier.Exited == nil || earlier.Ended == nil || harness.since(earlier.Created) {
			return ""
		}
		// Under a fault the engine may never have learnt of the end. Its label shows that it did.
		if len(state.Faults) > 0 && !earlier.Dismissed || earlier.Deleted != nil && earlier.Deleted.Sequence <= earlier.Ended.Sequence {
			return ""
		}
		return fmt.Sprintf("node %s got another pod after its first had run to its end", state.PodPath(pod))
	}}
}
