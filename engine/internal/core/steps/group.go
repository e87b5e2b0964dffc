package steps

import (
	"cmp"
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/hooks"
	"github.com/wfconform/wfconform/engine/internal/core/loops"
)

// runGroup runs the steps of one group side by side, and finishes it when they and their hooks have ended.
func runGroup(f *frame.Frame, group *api.Node, steps []api.Step, isLast bool) {
	plans, err := planGroup(f, group, steps)
	if err != nil {
		f.Fail(group, err)
		return
	}
	settled, tolerated, phase, message := true, true, api.Succeeded, ""
	var hookErr error
	// Nothing follows the last group to fail in its turn, so continueOn there must not hide an interruption.
	interrupted := isLast && f.Halt() != nil
	for _, plan := range plans {
		node := plan.Execute()
		subject := hooks.OfStep(f, plan.Instance, node)
		subject.Group = plans
		done, err := subject.Run()
		settled, hookErr = settled && done, cmp.Or(hookErr, err)
		if !done || !node.Phase.Unsuccessful() {
			continue
		}
		excused := plan.Written.ContinueOn.Tolerates(node.Phase)
		switch tolerated = tolerated && excused; {
		case phase != api.Succeeded:
		case node.Type == api.NodeSkipped:
			phase, message = api.Error, fmt.Sprintf("step group deemed errored due to child %s error: %s", node.Name, node.Message)
		case interrupted || !excused:
			phase, message = api.Failed, fmt.Sprintf("child '%s' failed", node.ID)
		}
	}
	if settled && hookErr != nil {
		f.Fail(group, hookErr, decision.HookError, decision.LeavesWork.If(leavesWork(f, plans)))
	} else if settled && !f.Closed {
		reportItems(f, plans, phase)
		f.Tree.Finish(group, phase, message)
		reportGathers(f, group, steps)
		f.Log.Add(decision.GroupEnd, group, decision.Tolerated.If(tolerated), decision.ChoiceChanged.If(choiceChanged(f, plans)),
			decision.ExcusesOutputs.If(excusesOutputs(f, plans)), decision.AsksDetail.If(asksDetail(f, plans)), decision.NoSteps.If(len(steps) == 0 && !isLast), f.Halt().Fact())
	}
}

// planGroup plans every step before any starts, so that a group with a bad reference starts nothing.
func planGroup(f *frame.Frame, group *api.Node, steps []api.Step) ([]frame.Plan, error) {
	var empty, plans []frame.Plan
	parents := frame.Under(group)
	for i := range steps {
		step := &steps[i]
		if name := group.Name + "." + step.Name; step.Loops() && f.Tree.Named(name) != nil { // it had no items, whatever its list says now
			empty = append(empty, f.PlanEmptyLoop(name, step, parents))
			continue
		}
		instances, err := loops.Expand(step, f.Scope)
		if err != nil {
			return nil, err
		}
		if len(instances) == 0 {
			empty = append(empty, f.PlanEmptyLoop(group.Name+"."+step.Name, step, parents))
		}
		for _, in := range instances {
			plan, err := f.Plan(group.Name+"."+in.Name, in, parents)
			if err != nil {
				return nil, fmt.Errorf("failed to resolve references: %w", err)
			}
			plans = append(plans, plan)
		}
	}
	return append(empty, plans...), nil
}
