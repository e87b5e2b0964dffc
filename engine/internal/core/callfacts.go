package core

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

// stoppedHandlerFact reports a call in an exit handler that a stop lets run.
func (inv *invocation) stoppedHandlerFact() decision.Fact {
	return decision.Stop.If(inv.OnExit && inv.Spec.Shutdown == api.Stop)
}

func (inv *invocation) refersByInput() bool {
	return inv.Attempt == nil && inv.inputs != nil && slices.ContainsFunc(inv.body.Calls(), func(step *api.Step) bool {
		return step.TemplateRef != nil && strings.Contains(step.TemplateRef.Template, "inputs.parameters")
	})
}

func (inv *invocation) hasOtherDefaults() bool {
	defaults := inv.Spec.TemplateDefaults
	return defaults != nil && (defaults.Container != nil || defaults.Script != nil && inv.body.HTTP != nil)
}

func (inv *invocation) takesInputDefault() bool {
	return slices.ContainsFunc(inv.body.Outputs.Parameters, func(output api.Parameter) bool {
		input := inv.body.Inputs.Parameters.Get(output.Name)
		return output.ValueFrom != nil && output.ValueFrom.Default == nil && input != nil && input.Default != nil
	})
}

// overtakes looks for [decision.Overtakes], once an invocation has its locks.
func (inv *invocation) overtakes(lock string) bool {
	for _, other := range inv.Tree.Recent() {
		if other.Lock.Waiting == lock && other != inv.node && (inv.node == nil || other.StartedAt.Before(&inv.node.StartedAt)) {
			return true
		}
	}
	return false
}
