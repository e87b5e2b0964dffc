package core

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// runSteps runs a steps template's groups in order.
func (p *pass) runSteps(inv *invocation) error {
	if len(inv.body.Steps) == 0 {
		return errors.New("a steps template needs at least one group")
	}
	p.open(inv, api.NodeSteps, api.Running)
	f := p.enter(inv)
	groupName := func(i int) string { return fmt.Sprintf("%s[%d]", inv.name, i) }
	p.exposeSteps(f, groupName)

	var group *api.Node
	for i, steps := range f.template.Steps {
		previous := group
		if group = p.node(groupName(i)); group == nil && p.admits(f) {
			group = p.add(&call{frame: f, name: groupName(i), step: &api.Step{}, parents: under(p.after(previous, inv.node)...)}, api.NodeStepGroup, api.Running)
		}
		if group != nil && !finished(group) {
			p.runGroup(f, group, steps, i == len(f.template.Steps)-1)
		}
		if !finished(group) || f.closed {
			return nil
		}
		if group.Phase.Unsuccessful() {
			break
		}
	}
	inv.node.OutboundNodes = ids(p.after(group, nil))
	if group.Phase.Unsuccessful() {
		p.failSteps(inv.node, group, len(f.template.Steps))
	} else {
		p.succeed(f)
	}
	return nil
}

// failSteps ends a template at an unsuccessful group. Later ones have begun only if a daemon of that group has died.
func (p *pass) failSteps(node, group *api.Node, groups int) {
	p.finish(node, api.Failed, group.Message)
	for i := range groups {
		if later := p.node(fmt.Sprintf("%s[%d]", node.Name, i)); later != nil && !finished(later) {
			p.abandon(later, api.Failed, group.Message)
		}
	}
}

// after returns the nodes under which the successor of a group hangs. Without a group, that is first.
func (p *pass) after(group, first *api.Node) []*api.Node {
	if group == nil {
		return []*api.Node{first}
	}
	if steps := p.members(group); len(steps) > 0 {
		return p.outbound(steps...)
	}
	return []*api.Node{group}
}

func (p *pass) exposeSteps(f *frame, groupName func(int) string) {
	type position struct {
		step  *api.Step
		group int
	}
	positions := map[string]position{}
	for i, steps := range f.template.Steps {
		for j := range steps {
			positions[steps[j].Name] = position{&steps[j], i}
		}
	}
	p.exposeSiblings(f, func(name string) (*api.Step, string) {
		return positions[name].step, groupName(positions[name].group) + "." + name
	})
}

// runGroup runs the steps of one group side by side, and finishes it when they and their hooks have ended.
func (p *pass) runGroup(f *frame, group *api.Node, steps []api.Step, isLast bool) {
	plans, err := p.planGroup(f, group, steps)
	if err != nil {
		p.fail(f, group, err)
		return
	}
	settled, phase, message := true, api.Succeeded, ""
	var hookErr error
	// Nothing follows the last group to fail in its turn, so continueOn there must not hide an interruption.
	interrupted := isLast && p.halt(f.onExit) != nil
	for _, plan := range plans {
		node := p.execute(plan)
		hooks := stepSubject(f, plan.instance, node)
		hooks.group = plans
		done, err := p.runHooks(hooks)
		settled, hookErr = settled && done, cmp.Or(hookErr, err)
		if !done || phase != api.Succeeded || !node.Phase.Unsuccessful() {
			continue
		}
		if node.Type == api.NodeSkipped {
			phase, message = api.Error, fmt.Sprintf("step group deemed errored due to child %s error: %s", node.Name, node.Message)
		} else if interrupted || !plan.written.ContinueOn.Tolerates(node.Phase) {
			phase, message = api.Failed, fmt.Sprintf("child '%s' failed", node.ID)
		}
	}
	if settled && hookErr != nil {
		p.fail(f, group, hookErr)
	} else if settled && !f.closed {
		p.compareGroup(group, plans, phase)
		p.finish(group, phase, message)
	}
}

// planGroup plans every step before any starts, so that a group with a bad reference starts nothing.
func (p *pass) planGroup(f *frame, group *api.Node, steps []api.Step) ([]planned, error) {
	var empty, plans []planned
	parents := under(group)
	for i := range steps {
		step := &steps[i]
		instances, err := expand(step, f.scope)
		if err != nil {
			return nil, err
		}
		if len(instances) == 0 {
			empty = append(empty, emptyLoop(f, group.Name+"."+step.Name, step, parents))
		}
		for _, in := range instances {
			plan, err := p.plan(f, group.Name+"."+in.name, in, parents)
			if err != nil {
				return nil, fmt.Errorf("failed to resolve references: %w", err)
			}
			plans = append(plans, plan)
		}
	}
	return append(empty, plans...), nil
}

func emptyLoop(f *frame, nodeName string, step *api.Step, parents func() []*api.Node) planned {
	return planned{
		instance:   instance{written: step, name: step.Name, scope: f.scope},
		call:       &call{frame: f, name: nodeName, step: step, parents: parents},
		skipReason: emptyLoopMessage,
	}
}
