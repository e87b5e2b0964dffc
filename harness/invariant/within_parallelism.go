package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// withinParallelism holds that a Workflow has no more pods at work than its parallelism, and a template no more members.
func withinParallelism(state *replay.State, r *replay.Revision) string {
	w := runOf(state, r.Workflow)
	// The node and its pod must agree, as either may be seen late.
	working := w.nodesWhere(func(node *replay.Node) bool {
		if node.Type != replay.TypePod || node.Phase.Final() || node.Daemoned {
			return false
		}
		pod := w.lastPod(node)
		return pod != nil && pod.Live() && pod.Exited == nil && !w.waitsForLock(node)
	})
	if len(working) < 2 {
		return ""
	}
	if limit, _ := object(w.SpecWith("parallelism")).count("parallelism"); limit > 0 && len(working) > limit {
		return fmt.Sprintf("%s ran more pods at once than its parallelism of %d", w.Title(), limit)
	}
	busy, counted := map[string]int{}, map[string]bool{}
	for _, node := range working {
		for p := w.placeOf(node.Name); p != nil && p.role != asHook && p.role != asExitHook; p = p.outer {
			caller := p.caller()
			if caller == nil || counted[p.name] {
				continue
			}
			counted[p.name] = true
			busy[caller.name]++
			if limit, _ := caller.template.count("parallelism"); limit > 0 && busy[caller.name] > limit {
				return fmt.Sprintf("node %s ran more children at once than its parallelism of %d", w.Path(caller.name), limit)
			}
		}
	}
	return ""
}

// caller is the steps or DAG template in whose parallelism a place counts as one, or nil. A loop counts through its items.
func (p *place) caller() *place {
	if p.role == asAttempt || loops(p.call) != (p.role == asItem) {
		return nil
	}
	switch p = p.written(); p.role {
	case asStep:
		return p.outer.outer
	case asTask:
		return p.outer
	}
	return nil
}
