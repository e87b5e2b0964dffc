package dag

import (
	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/depends"
)

// conclude ends a DAG whose tasks have all settled.
func (d *run) conclude() {
	d.Boundary.OutboundNodes = tree.IDs(d.outbound(d.targets...))
	switch phase := d.phase(); {
	case d.hookErr != nil:
		d.Fail(d.Boundary, d.hookErr, decision.HookError)
	case phase.Unsuccessful():
		d.Tree.Finish(d.Boundary, phase, "")
	default:
		d.Succeed()
	}
	d.reportEnd()
}

// phase is decided by the targets. One that did not run inherits from its dependencies, never from their hooks.
func (d *run) phase() api.Phase {
	halt := d.Halt()
	if halt != nil && halt.Shutdown != "" {
		return api.Failed
	}
	effective := make(map[*depends.Task]api.Phase, len(d.order))
	for _, task := range d.order {
		phase := d.settled[task.Name].Outcome()
		if halt == nil && task.ContinueOn.Tolerates(phase) {
			phase = api.Succeeded
		}
		for _, need := range task.Needs {
			if !phase.Completed() && effective[need].Unsuccessful() {
				phase = effective[need]
			}
		}
		effective[task] = phase
	}
	result, failFast := api.Succeeded, d.Template.DAG.FailFast
	for _, target := range d.targets {
		phase := effective[target]
		if !phase.Unsuccessful() {
			continue
		}
		if result = phase; failFast == nil || *failFast {
			break
		}
	}
	return result
}
