package steps

import (
	"cmp"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/hooks"
	"github.com/wfconform/wfconform/engine/internal/core/loops"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

func reportItems(f *frame.Frame, plans []frame.Plan, phase api.Phase) {
	for _, plan := range plans {
		if step := plan.Written; step.Loops() && plan.SkipReason == "" {
			node := f.Tree.Named(plan.Call.Name)
			f.Log.Add(decision.Item, node, decision.ChosenByItem.If(plan.ChosenByItem(f.Scope)), decision.FieldEscapes.If(plan.ReadsEscapedField()),
				decision.ItemEscapes.If(plan.ReadsEscapedItem()), decision.MixesItem.If(loops.MixesItem(step)),
				decision.Inline.If(step.Inline != nil), decision.HasInputs.If(step.Inline != nil && len(step.Inline.Inputs.Parameters) > 0),
				decision.GroupSucceeded.If(phase == api.Succeeded), decision.StatusRead.If(node.Phase.Unsuccessful() && readsStatus(f, step)),
				decision.HookReadsStep.If(hooks.OfStep(f, plan.Instance, node).IsReadByHooks()))
		}
	}
}

func reportGathers(f *frame.Frame, group *api.Node, steps []api.Step) {
	for i := range steps {
		if step := &steps[i]; step.Loops() && group.Phase == api.Succeeded {
			f.ReportGather(step, cmp.Or(f.Tree.Named(group.Name+"."+step.Name), group))
		}
	}
}

func excusesOutputs(f *frame.Frame, plans []frame.Plan) bool {
	return slices.ContainsFunc(plans, func(plan frame.Plan) bool {
		node := f.Tree.Named(plan.Call.Name)
		return plan.Written.ContinueOn.Tolerates(api.Error) && (frame.FailedInOutputs(node) || node.Type == api.NodeSuspend && node.Phase == api.Error)
	})
}

func readsStatus(f *frame.Frame, step *api.Step) bool {
	return slices.Contains(vars.Siblings(vars.JSON(f.Template)), vars.Sibling{Kind: "steps", Name: step.Name, Field: "status"})
}

// choiceChanged looks for [decision.ChoiceChanged]. A lone pod does not count, as it ends whether or not its step is visited.
func choiceChanged(f *frame.Frame, plans []frame.Plan) bool {
	return slices.ContainsFunc(plans, func(plan frame.Plan) bool {
		step, node := plan.Written, f.Tree.Named(plan.Call.Name)
		if node.Type == api.NodePod || !vars.Mentions(step.When+" "+step.WithParam, "workflow", "outputs") {
			return false
		}
		_, holds, err := loops.Condition(step, plan.Scope)
		if node.Type != api.NodeSkipped {
			return err == nil && !holds
		}
		instances, err := loops.Expand(step, f.Scope)
		return err == nil && holds && step.Loops() && plan.Name == step.Name && len(instances) > 0
	})
}

func asksDetail(f *frame.Frame, plans []frame.Plan) bool {
	return slices.ContainsFunc(plans, func(plan frame.Plan) bool {
		return hooks.OfStep(f, plan.Instance, f.Tree.Named(plan.Call.Name)).AsksDetail()
	})
}

// leavesWork looks for [decision.LeavesWork]. A lone step has ended before its exit hook is looked at.
func leavesWork(f *frame.Frame, plans []frame.Plan) bool {
	return slices.ContainsFunc(plans, func(plan frame.Plan) bool {
		_, hasExit := plan.Written.Hooks[api.ExitHook]
		onlyExit := hasExit && len(plan.Written.Hooks) == 1
		kind := f.Tree.Named(plan.Call.Name).Type
		return kind != api.NodePod && kind != api.NodeSkipped && (len(plans) > 1 || !onlyExit)
	})
}
