package core

import (
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
)

const (
	emptyLoopMessage = "Skipped, empty params"
	failFastMessage  = "template has failed or errored children and failFast enabled"
)

// planned is an instance of a step or task, ready to run or to be skipped.
type planned struct {
	instance
	call *call
	// skipReason is set if the instance has no node yet and is not to run.
	skipReason string
}

// plan judges an instance's condition and resolves its arguments. Once its node exists, both stay as they were.
func (p *pass) plan(f *frame, nodeName string, in instance, parents func() []*api.Node) (planned, error) {
	plan := planned{instance: in, call: &call{frame: f, name: nodeName, step: in.written, parents: parents}}
	if in.written.Inline != nil {
		plan.call.enclosing = in.scope
	}
	node := p.node(nodeName)
	if node == nil {
		text, holds, err := condition(in.written, in.scope)
		if err != nil {
			return plan, err
		}
		if !holds {
			plan.skipReason = fmt.Sprintf("when '%s' evaluated false", text)
			return plan, nil
		}
	} else if !needsInputs(node) {
		return plan, nil
	}
	step, err := p.resolveArguments(f, in.written, in.scope)
	if err == nil {
		step.Name, plan.call.step = in.name, step
	}
	return plan, err
}

// needsInputs reports whether a node may be one that a manual retry has reopened, clearing its inputs.
func needsInputs(node *api.Node) bool {
	return !finished(node) && node.Inputs == nil && node.Type != api.NodePod && node.Type != api.NodeSuspend
}

// execute runs or skips a planned instance. It returns nil if that is held back.
func (p *pass) execute(plan planned) *api.Node {
	if plan.skipReason == "" {
		return p.run(plan.call)
	}
	if node := p.node(plan.call.name); node != nil || !p.admits(plan.call.frame) {
		return node
	}
	p.decide(DecisionSkip, plan.call.name, "%s", plan.skipReason)
	return p.skip(plan.call, api.Skipped, plan.skipReason)
}

// failingFast reports whether a template with failFast has an unsuccessful child, so that nothing new may start.
// Once no child is running either, it ends the template.
func (p *pass) failingFast(inv *invocation) bool {
	if !inv.body.FailFast {
		return false
	}
	failed, active := false, false
	for _, node := range p.nodes {
		if node.BoundaryID == inv.node.ID {
			failed = failed || node.Phase.Unsuccessful()
			active = active || isWork(node) && !fulfilled(node) && !isQueued(node)
		}
	}
	if failed && !active {
		p.decide(DecisionKill, inv.name, "a child was unsuccessful and the template has failFast, so nothing more starts")
		p.abandon(inv.node, api.Failed, failFastMessage)
	}
	return failed
}
