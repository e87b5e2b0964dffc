package core

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// runSuspend waits out a suspend template's duration. Without one, only a user's resume ends the node.
func runSuspend(inv *invocation) error {
	isNew := inv.open(api.Running)
	node, scope := inv.node, inv.scope()
	if isNew {
		outputs, err := suppliedOutputs(inv, scope)
		if err != nil {
			return err
		}
		node.Outputs = outputs
		inv.Log.Add(decision.Start, node, decision.SetsGlobal.If(hasGlobalDefault(outputs)), decision.InputDefault.If(inv.takesInputDefault()), decision.Untimed.If(inv.body.Suspend.Duration == "")).
			Say("suspended until it is resumed%s", orAfter(scope.SubstituteIfPossible(string(inv.body.Suspend.Duration))))
	}
	if inv.interrupt() || inv.body.Suspend.Duration == "" {
		return nil
	}
	wait, err := deadlines.Duration(scope, string(inv.body.Suspend.Duration))
	if err != nil || !inv.Deadlines.Clock.Reached(node.StartedAt.Add(wait)) {
		return err
	}
	outputs, err := node.Outputs.WithSuppliedDefaults()
	if err != nil {
		return err
	}
	node.Outputs = outputs
	inv.Globals.Export(outputs)
	inv.Tree.Finish(node, api.Succeeded, "")
	inv.Log.Add(decision.Finish, node, decision.NoRoom.If(inv.room.isFilledByPods(inv.Frame))).Say("its duration of %s has passed", wait)
	return nil
}

func hasGlobalDefault(outputs *api.Outputs) bool {
	return outputs != nil && slices.ContainsFunc(outputs.Parameters, func(output api.Parameter) bool {
		return output.GlobalName != "" && output.ValueFrom.Default != nil
	})
}

func orAfter(duration string) string {
	if duration == "" {
		return ""
	}
	return " or its duration of " + duration + " passes"
}

// suppliedOutputs lists the outputs that a user may supply. One without a default takes that of the input of its name.
func suppliedOutputs(inv *invocation, scope *vars.Scope) (*api.Outputs, error) {
	if len(inv.body.Outputs.Parameters) == 0 {
		return nil, nil
	}
	parameters, err := vars.SubstituteIn(scope, inv.body.Outputs.Parameters)
	for _, output := range parameters {
		if output.ValueFrom == nil {
			return nil, fmt.Errorf("output parameter %q: %w", output.Name, frame.ErrFixedOutput)
		}
		if input := inv.body.Inputs.Parameters.Get(output.Name); input != nil {
			output.ValueFrom.Default = cmp.Or(output.ValueFrom.Default, input.Default)
		}
	}
	return &api.Outputs{Parameters: parameters}, err
}

// exportResumed exports the global outputs of Suspend nodes. A user finishes these, so the engine sees no change of
// phase; a node's progress, which the engine sets afterwards, tells whether it has been here before.
func (p *pass) exportResumed() {
	resumed := tree.Sorted(p.Tree.Recent(), func(n *api.Node) bool {
		return n.Type == api.NodeSuspend && n.Phase == api.Succeeded && n.Progress != "1/1"
	})
	for _, node := range resumed {
		p.Globals.Export(node.Outputs)
	}
}
