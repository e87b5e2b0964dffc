package core

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// maxDepth is how deep templates may nest.
const maxDepth = 100

// frame is the place that calls are made from: the workflow itself, or one run of a steps or DAG template.
type frame struct {
	// boundary and template are nil for the workflow itself.
	boundary *api.Node
	template *api.Template
	library  library.Scope
	scope    *vars.Scope
	depth    int
	// onExit is set inside an exit handler, which outlives the deadline and a stop.
	onExit bool
	// closed says that nothing new may start here.
	closed bool
	// reserved exempts a call from the template's parallelism.
	reserved bool
	// siblingNode finds the node of a step or task by its name.
	siblingNode func(name string) string
	// avoidHostsOf is set if the template's run is an attempt with node anti-affinity. It is the Retry node.
	avoidHostsOf *api.Node
}

// call is one use of a template.
type call struct {
	*frame
	name string
	// step names the template. Its arguments are resolved if the call has no node yet, or a reopened one.
	step *api.Step
	flag api.NodeFlag
	// enclosing is set for an inline template, which also sees the variables of the step that it is written in.
	enclosing *vars.Scope
	// parents is asked only when the node is created.
	parents func() []*api.Node
	// attempt holds retries and lastRetry.*, and cutoff the end of maxDuration, for an attempt.
	attempt vars.Values
	cutoff  time.Time
	// antiAffinity is the Retry node of an attempt that must avoid the hosts of earlier ones.
	antiAffinity *api.Node
}

// invocation is a call with its template found and its inputs bound.
type invocation struct {
	*call
	body   *library.Template
	inputs *api.Inputs
	// node is nil until open is called.
	node *api.Node
}

// run takes a call as far as it can go. It returns nil if the call is held back and has no node yet.
func (p *pass) run(c *call) *api.Node {
	node := p.node(c.name)
	if finished(node) || node == nil && !p.admits(c.frame) {
		return node
	}
	inv, err := p.prepare(c, node)
	if err == nil {
		err = p.dispatch(inv)
		node = inv.node
	}
	if err == nil {
		return node
	}
	if node == nil {
		node = p.add(c, api.NodeSkipped, api.Pending)
	}
	p.compareEntryError(node)
	return p.fail(c.frame, node, err)
}

func (p *pass) prepare(c *call, node *api.Node) (*invocation, error) {
	if c.depth+1 >= maxDepth {
		return nil, fmt.Errorf("%s: templates may nest %d deep", "Maximum recursion depth exceeded", maxDepth)
	}
	step := c.step
	if node != nil && step.Inline == nil { // the name may have come from a variable
		step = &api.Step{Template: node.TemplateName, TemplateRef: node.TemplateRef}
	}
	body, err := p.templates.Resolve(c.library, step)
	if err != nil {
		return nil, err
	}
	if node == nil {
		if err := p.checkSyntax(body.Template); err != nil {
			return nil, err
		}
	}
	inv := &invocation{call: c, body: body, node: node}
	if node != nil && node.Inputs != nil {
		inv.inputs = node.Inputs
	} else if inv.inputs, err = p.bind(inv); err == nil && node != nil {
		node.Inputs = inv.inputs
	}
	return inv, err
}

// checkSyntax keeps a template with a malformed expression from starting, even if that would never be evaluated.
func (p *pass) checkSyntax(t *api.Template) error {
	if p.wellFormed[t] {
		return nil
	}
	err := vars.CheckSyntax(t)
	p.wellFormed[t] = err == nil
	return err
}

func (p *pass) dispatch(inv *invocation) error {
	if holds, err := p.takeLocks(inv); !holds {
		return err
	}
	if inv.retryStrategy(p.spec) != nil {
		return p.runRetry(inv)
	}
	switch inv.body.NodeType() {
	case api.NodePod:
		return p.runPod(inv)
	case api.NodeSteps:
		return p.runSteps(inv)
	case api.NodeDAG:
		return p.runDAG(inv)
	case api.NodeSuspend:
		return p.runSuspend(inv)
	}
	return fmt.Errorf("template '%s' has no container, script, steps, dag or suspend", inv.body.Name)
}

// retryStrategy is nil for an attempt, which runs the template once.
func (inv *invocation) retryStrategy(spec *api.Spec) *api.RetryStrategy {
	if inv.attempt != nil {
		return nil
	}
	return cmp.Or(inv.body.RetryStrategy, spec.RetryStrategy)
}

// open creates the invocation's node unless it has one, or takes it out of the queue for a lock.
// It reports whether the node's work begins now.
func (p *pass) open(inv *invocation, nodeType api.NodeType, phase api.Phase) bool {
	if node := inv.node; isQueued(node) {
		node.Phase, node.Message, node.Lock, p.active, p.moved = phase, "", api.NodeLock{}, nil, true
		return true
	}
	if inv.node != nil {
		return false
	}
	inv.node = p.add(inv.call, nodeType, phase)
	inv.node.Inputs = inv.inputs
	p.compareInline(inv)
	if name := inv.body.Annotations[api.AnnotationDisplayName]; name != "" {
		inv.node.DisplayName = p.scopeOf(inv).SubstituteIfPossible(name)
	}
	return true
}

// enter returns the frame in which a steps or DAG template makes its calls.
func (p *pass) enter(inv *invocation) *frame {
	scope := p.scopeOf(inv)
	return &frame{
		boundary: inv.node, template: inv.body.Named(scope.SubstituteIfPossible), library: inv.body.Scope, scope: scope,
		depth: inv.depth + 1, onExit: inv.onExit, closed: p.failingFast(inv), avoidHostsOf: inv.antiAffinity,
	}
}

// fail ends a node with Error because of err, which arose in frame f.
func (p *pass) fail(f *frame, node *api.Node, err error) *api.Node {
	var unresolved *vars.UnresolvedError
	var unsupported *api.UnsupportedError
	switch {
	case errors.As(err, &unresolved) && f.siblingNode != nil && strings.HasPrefix(unresolved.Field, "outputs."):
		missing := &MissingOutput{Node: f.siblingNode(unresolved.Name)}
		if name, ok := strings.CutPrefix(unresolved.Field, "outputs.parameters."); ok {
			missing.Parameter = name
		}
		d := p.decide(DecisionMissingOutput, node.Name, "%s never produced %s", missing.Node, unresolved.Field)
		if d.Missing = missing; p.node(missing.Node) != nil && (p.node(missing.Node).Phase.Completed() || missing.Parameter == "") {
			d.Rule = "STEPS-17"
		}
	case unresolved != nil:
		p.decide(DecisionError, node.Name, "%v", err).Rule = "STEPS-17"
	case errors.As(err, &unsupported):
		p.decide(DecisionUnsupported, node.Name, "%v", err)
	default:
		p.decide(DecisionError, node.Name, "%v", err)
	}
	return p.abandon(node, api.Error, err.Error())
}
