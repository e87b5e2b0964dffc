package core

import (
	"encoding/json"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/volumes"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

func (p *pass) keeper() volumes.Keeper {
	return volumes.Keeper{Workflow: p.wf, Objects: p.Objects, Pods: p.in.Pods}
}

// provide reports whether the steps may run, which they may once the workflow has its claims and its budget.
// One that is halted goes on without those that it cannot get, so that it ends.
func (p *pass) provide(halt *deadlines.Halt) bool {
	status := &p.wf.Status
	if len(p.Spec.VolumeClaimTemplates) == 0 && p.Spec.PodDisruptionBudget == nil {
		return true
	}
	if halt != nil && status.Message != "" {
		p.Log.Add(decision.Provide, nil, halt.Fact())
	}
	if halt != nil && (halt.Shutdown == api.Terminate || p.Tree.Named(p.wf.Name).Finished()) {
		_, _ = p.keeper().Survey(p.Spec.Provisions, p.Globals.Scope) // It lists the claims that are to be collected.
		status.Message = ""
		return true
	}
	wait, err := p.keeper().Provide(p.Spec.Provisions, p.Globals.Scope)
	switch {
	case err != nil:
		p.Log.Add(decision.Error, nil).Say("%v", err)
		p.conclude(api.Error, err.Error())
		return false
	case wait == nil:
	case wait.Obstacle == "":
		return false
	case halt == nil:
		if status.Message != wait.Obstacle {
			p.Log.Add(decision.Provide, nil, decision.PartlyProvided.If(len(status.Claims) > 0)).Say("%s", wait.Obstacle)
		}
		status.Message = wait.Obstacle
		return false
	}
	status.Message = ""
	return true
}

// release removes the claims and the budget of a finished workflow, whose spec may have been refused or not be loaded.
func (p *pass) release() {
	raw := p.wf.SpecInForce()
	wanted, _ := reuse.Of(p.Reuse, string(raw), func() (wanted api.Provisions, _ error) {
		_ = json.Unmarshal(raw, &wanted) // For a spec that cannot be decoded, nothing was made.
		return wanted, nil
	})
	p.keeper().Release(wanted)
}
