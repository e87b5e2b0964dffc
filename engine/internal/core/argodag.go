package core

import (
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/depends"
)

// compareLoop follows the start of a looped task.
func (d *dagRun) compareLoop(task *depends.Task, instances []instance) {
	if slices.ContainsFunc(instances, func(in instance) bool { return isLostWithItsList(in, d.frame.scope) }) {
		d.differs("STEPS-22", d.nodeName(task.Name))
	}
	if task.Inline != nil && len(task.Inline.Inputs.Parameters) > 0 {
		d.differs("TEMPLATE-10", d.nodeName(task.Name))
	}
}

// compareOutcome follows the end of a DAG.
func (d *dagRun) compareOutcome(order, targets []*depends.Task) {
	boundary := d.frame.boundary
	if d.hookErr != nil {
		d.differs("HOOK-17", boundary.Name)
	}
	d.compareExcuses(order, targets)
	isGlobal := func(output api.Parameter) bool { return output.GlobalName != "" }
	if boundary.Name == d.wf.Name && boundary.Outputs != nil && slices.ContainsFunc(boundary.Outputs.Parameters, isGlobal) {
		d.differs("DAG-15", boundary.Name)
	}
	// A task decides the DAG's phase if it is a target, or if one that decides did not run and depends on it.
	decides := map[*depends.Task]bool{}
	for _, target := range targets {
		decides[target] = true
	}
	for _, task := range slices.Backward(order) {
		node := d.settled[task.Name]
		if task.Needed && d.hasNoWayOut(node) {
			d.differs("DAG-14", node.Name)
		}
		for _, need := range task.Needs {
			if decides[task] && !node.Outcome().Completed() {
				decides[need] = true
				d.compareInheritance(node, d.settled[need.Name])
			}
		}
	}
}

// compareExcuses applies continueOn as Argo does: to the phase that a target ends up with, whoever's failure that is.
func (d *dagRun) compareExcuses(order, targets []*depends.Task) {
	if d.halt(d.frame.onExit) != nil {
		return
	}
	phases := make(map[*depends.Task]api.Phase, len(order))
	for _, task := range order {
		phases[task] = d.settled[task.Name].Outcome()
		if i := slices.IndexFunc(task.Needs, func(need *depends.Task) bool { return phases[need].Unsuccessful() }); i >= 0 && !phases[task].Completed() {
			phases[task] = phases[task.Needs[i]]
		}
	}
	fails := slices.ContainsFunc(targets, func(t *depends.Task) bool { return phases[t].Unsuccessful() && !t.ContinueOn.Tolerates(phases[t]) })
	if fails != d.phase(order, targets).Unsuccessful() {
		d.differs("DAG-16", d.frame.boundary.Name)
	}
}

// hasNoWayOut picks a steps template to which Argo gives no outbound node.
func (d *dagRun) hasNoWayOut(node *api.Node) bool {
	if node.Type != api.NodeSteps || !node.Phase.Unsuccessful() {
		return false
	}
	return node.Message == failFastMessage || d.outbound(node)[0].Type == api.NodeStepGroup
}

// compareInheritance looks at the nodes under which a task that did not run hangs. Argo takes its phase from those.
func (d *dagRun) compareInheritance(task, need *api.Node) {
	ends := d.outbound(need)
	allSucceeded := !slices.ContainsFunc(ends, func(end *api.Node) bool { return end.Phase != api.Succeeded })
	anyUnsuccessful := slices.ContainsFunc(ends, func(end *api.Node) bool { return end.Phase.Unsuccessful() })
	switch hidden := need.Phase.Unsuccessful() && allSucceeded; {
	case need.Type == api.NodeRetry && hidden:
		d.differs("HOOK-16", task.Name)
	case need.Type != api.NodeSteps && need.Type != api.NodeDAG:
	case hidden, need.Phase == api.Succeeded && anyUnsuccessful:
		d.differs("DAG-13", task.Name)
	}
}
