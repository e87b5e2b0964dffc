package core

import (
	"errors"
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/artifacts"
	"github.com/wfconform/wfconform/engine/internal/core/dag"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/params"
	"github.com/wfconform/wfconform/engine/internal/core/retry"
	"github.com/wfconform/wfconform/engine/internal/core/steps"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/reuse"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Run implements [frame.Engine].
func (p *pass) Run(c *frame.Call) *api.Node {
	node := p.Tree.Named(c.Name)
	heldBack := (node == nil || node.Deferred()) && !p.Admits(c.Frame)
	if node.Finished() || node.Saving() || heldBack && !c.Fleeting || p.awaitsTurn(c.Frame, node) {
		return node
	}
	crowded, nodes := p.isCrowded(c.Frame), p.Tree.Len()
	inv, err := p.prepare(c, node)
	if err == nil && heldBack {
		inv.open(api.Pending)
		inv.node.Message = api.DeferredMessage
	} else if err == nil {
		err = p.dispatch(inv)
	}
	if err != nil {
		return c.Reject(err, decision.InTemplate, hasExitHandler(p.Spec), decision.TopLevel.If(c.Template == nil), decision.InExitHandler.If(c.OnExit))
	}
	if crowded && node != nil && p.Tree.Len() > nodes {
		p.Log.Add(decision.TakeTurn, node)
	}
	return inv.node
}

func hasExitHandler(spec *api.Spec) decision.Fact {
	_, hasExitHook := spec.Hooks[api.ExitHook]
	return decision.HasExitHandler.If(hasExitHook || spec.OnExit != "")
}

// prepare finds a call's template and binds its inputs.
func (p *pass) prepare(c *frame.Call, node *api.Node) (*invocation, error) {
	if c.Depth+1 >= tree.MaxDepth {
		return nil, fmt.Errorf("%s: templates may nest %d deep", "Maximum recursion depth exceeded", tree.MaxDepth)
	}
	step := c.Step
	if node != nil && step.Inline == nil { // the name may have come from a variable
		step = &api.Step{Template: node.TemplateName, TemplateRef: node.TemplateRef}
	}
	body, err := p.Templates.Resolve(c.Library, step)
	if err != nil {
		return nil, err
	}
	if fields := body.Written.Unsupported; fields != nil {
		p.unsupported = &api.UnsupportedError{Fields: fields}
		return nil, p.unsupported
	}
	// A template with a malformed expression does not start, even if that would never be evaluated.
	if node == nil {
		type wellFormed struct{}
		if _, err := reuse.Of(p.Reuse, body.Template, func() (wellFormed, error) { return wellFormed{}, vars.CheckSyntax(body.Template) }); err != nil {
			return nil, err
		}
	}
	inv := &invocation{Call: c, body: body, node: node, pods: p.pods, room: &p.room}
	if node != nil && node.Inputs != nil {
		inv.inputs = node.Inputs
	} else if inputs := body.Inputs; len(inputs.Parameters)+len(inputs.Artifacts) > 0 {
		inv.inputs, err = params.Bind(inputs.Parameters, c.Step.Arguments, inv.scope(), p.source.localConfigMap)
		if err == nil && len(inputs.Artifacts) > 0 { // they may refer to the parameters
			inv.inputs.Artifacts, err = artifacts.Bind(body.Template, c.Step.Arguments.Artifacts, inv.scope())
		}
		if err == nil && node != nil {
			node.Inputs = inv.inputs
		}
	}
	return inv, err
}

// dispatch takes what comes before any kind of template, its locks, its cache and its retries, and then runs the template.
// A new kind of template gets a case here. Its function opens the node, and finishes it in this pass or a later one.
func (p *pass) dispatch(inv *invocation) error {
	if holds, err := p.takeLocks(inv); !holds {
		return err
	}
	if hit, err := p.recall(inv); hit || err != nil {
		return err
	}
	switch inv.nodeType() {
	case api.NodeRetry:
		return p.runRetry(inv)
	case api.NodePod, api.NodeHTTP:
		return p.runPod(inv)
	case api.NodeSteps:
		if len(inv.body.Steps) == 0 {
			return errors.New("a steps template needs at least one group")
		}
		steps.Run(inv.enter())
		return nil
	case api.NodeDAG:
		return dag.Run(inv.enter())
	case api.NodeSuspend:
		return runSuspend(inv)
	}
	return fmt.Errorf("template '%s' has no container, script, steps, dag, suspend, resource, http or data", inv.body.Name)
}

func (p *pass) runRetry(inv *invocation) error {
	inv.open(api.Running)
	if p.locks.Holds(inv.node.ID) {
		inv.Frame = inv.WithPlace()
	}
	strategy, err := vars.SubstituteIn(inv.scope(), *inv.retryStrategy())
	if err != nil {
		return err
	}
	return retry.Run(inv.Call, inv.node, strategy, p.in.Settings.TransientErrorPattern)
}
