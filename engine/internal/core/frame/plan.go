package frame

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/loops"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

const (
	emptyLoopMessage = "Skipped, empty params"
	// FailFastMessage is that of a template that failFast has ended.
	FailFastMessage = "template has failed or errored children and failFast enabled"
)

// Plan is an instance of a step or task, ready to run or to be skipped.
type Plan struct {
	loops.Instance
	Call *Call
	// SkipReason is set if the instance has no node yet and is not to run.
	SkipReason string
}

// Plan judges an instance's condition and resolves its arguments. Once its node exists, both stay as they were.
func (f *Frame) Plan(nodeName string, in loops.Instance, parents Parents) (Plan, error) {
	plan := Plan{Instance: in, Call: &Call{Frame: f, Name: nodeName, Step: in.Written, Parents: parents}}
	if in.Written.Inline != nil {
		plan.Call.Enclosing = in.Scope
	}
	node := f.Tree.Named(nodeName)
	if node == nil {
		text, holds, err := loops.Condition(in.Written, in.Scope)
		if err != nil {
			return plan, err
		}
		if !holds {
			plan.SkipReason = fmt.Sprintf("when '%s' evaluated false", text)
			return plan, nil
		}
	} else if !needsInputs(node) {
		return plan, nil
	}
	step, err := f.ResolveArguments(in.Written, in.Scope)
	if err == nil {
		step.Name, plan.Call.Step = in.Name, step
	}
	return plan, err
}

// PlanEmptyLoop skips a step or task that has no items.
func (f *Frame) PlanEmptyLoop(nodeName string, step *api.Step, parents Parents) Plan {
	return Plan{loops.Whole(step, f.Scope), &Call{Frame: f, Name: nodeName, Step: step, Parents: parents}, emptyLoopMessage}
}

// needsInputs reports whether a node may be one that a manual retry has reopened, clearing its inputs.
func needsInputs(node *api.Node) bool {
	return !node.Finished() && node.Inputs == nil && !node.Type.HasPod() && node.Type != api.NodeSuspend
}

// Execute runs or skips the instance. It returns nil if that is held back.
func (p Plan) Execute() *api.Node {
	c := p.Call
	if c.Tree.Named(c.Name) == nil {
		defer p.reportAbsent()
	}
	if p.SkipReason == "" {
		return c.Engine.Run(c)
	}
	if node := c.Tree.Named(c.Name); node != nil || !c.Admits() {
		return node
	}
	node := c.Skip(api.Skipped, p.SkipReason)
	c.Log.Add(decision.Skip, node, decision.EmptyLoop.If(p.SkipReason == emptyLoopMessage)).Say("%s", p.SkipReason)
	return node
}

// reportAbsent leaves out the output parameters of a step that did not run, which may be absent by design.
func (p Plan) reportAbsent() {
	c, text := p.Call, p.Written.When
	for _, argument := range p.Written.Arguments.Parameters {
		if argument.Value != nil && p.SkipReason == "" {
			text += " " + string(*argument.Value)
		}
	}
	node := c.Tree.Named(c.Name)
	if node == nil {
		return
	}
	p.reportArtifacts(node)
	for _, ref := range p.Scope.AbsentInExpressions(text) {
		if !strings.HasPrefix(ref.Field, "outputs.parameters.") && ref.Field != "outputs.result" || !p.isSkipped(ref) {
			c.Log.Add(decision.Absent, node)
		}
	}
	for _, ref := range vars.Siblings(text) {
		if ref.Field == "status" && p.isLoop(ref) {
			c.Log.Add(decision.Read, node, decision.LoopStatus)
		}
		if ref.Field != "outputs.result" || !p.isSkipped(ref) {
			continue
		}
		if _, ok := p.Scope.Lookup(ref.Kind + "." + ref.Name + "." + ref.Field); !ok {
			c.Log.Add(decision.Absent, node, decision.SkippedResult)
		}
	}
}

// isLoop reports a step or task that has had items. Those of a step have no node of that name above them.
func (p Plan) isLoop(ref vars.Sibling) bool {
	producer := p.Call.Tree.Named(p.Call.siblingNode(ref.Name))
	_, exists := p.Scope.Lookup(ref.Kind + "." + ref.Name + ".status")
	return exists && (producer == nil || producer.Type == api.NodeTaskGroup)
}

func (p Plan) isSkipped(ref vars.Sibling) bool {
	producer := p.Call.Tree.Named(p.Call.siblingNode(ref.Name))
	return producer != nil && producer.Type == api.NodeSkipped
}

// ApplyFailFast closes the frame if its template has failFast and an unsuccessful child.
// Once no child is running either, it ends the template.
func (f *Frame) ApplyFailFast() {
	if !f.Template.FailFast {
		return
	}
	failed, active := false, false
	for _, node := range f.Tree.RecentOrFailed() {
		if node.BoundaryID == f.Boundary.ID {
			failed = failed || node.Phase.Unsuccessful()
			active = active || node.IsWork() && !node.Fulfilled() && !node.Queued() && !node.Deferred()
		}
	}
	if f.Closed = failed; failed && !active {
		f.Log.Add(decision.Kill, f.Boundary, decision.FailFast).Say("a child was unsuccessful and the template has failFast, so nothing more starts")
		f.Tree.Abandon(f.Boundary, api.Failed, FailFastMessage)
	}
}
