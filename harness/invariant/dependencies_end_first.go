package invariant

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// dependenciesEndFirst holds that a step starts only after the groups before it, and a task after the tasks that it names.
func dependenciesEndFirst(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	w, p := starting(state, r, change)
	if p == nil {
		return ""
	}
	for _, earlier := range w.predecessors(p) {
		switch {
		case earlier.Node == nil:
			return fmt.Sprintf("node %s began before %s", pathOf(r, change), w.Path(earlier.name))
		case !earlier.Phase.Final() && !earlier.mayBeDaemon():
			return fmt.Sprintf("node %s began while %s was %s", pathOf(r, change), w.Path(earlier.name), earlier.Phase)
		}
	}
	return ""
}

// starting returns the step or task that a new node runs, or nil.
func starting(state *replay.State, r *replay.Revision, change replay.NodeChange) (run, *place) {
	if change.Before != nil || didNotRun(change.After) || change.After.Type == "Skipped" {
		return run{}, nil
	}
	w := runOf(state, r.Workflow)
	p := w.placeOf(change.After.Name)
	if p != nil && p.role == asItem && p.outer.role == asStep {
		p = p.outer
	}
	if p == nil || p.role != asStep && p.role != asTask {
		return w, nil
	}
	return w, p
}

// predecessors lists what a step or task waits for. A task that has no node yet is listed without one.
func (w run) predecessors(p *place) []member {
	var earlier []member
	if p.role == asStep && p.outer.group > 0 {
		for _, m := range w.members(p.outer.outer) {
			if m.written().outer.group < p.outer.group {
				earlier = append(earlier, m)
			}
		}
	}
	for _, need := range needsOf(p.call) {
		if at := w.enter(p.outer, p.outer.name+"."+need); at != nil {
			earlier = append(earlier, member{w.node(at.name), at})
		}
	}
	return earlier
}
