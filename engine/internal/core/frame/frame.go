// Package frame is the place from which templates are called: the workflow itself, or one run of a steps or DAG template.
// Steps, DAGs, hooks and retries say which calls to make. They reach the rest of the core only through [Engine].
package frame

import (
	"errors"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/cache"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/objects"
	"github.com/wfconform/wfconform/engine/internal/core/params"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/reuse"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Engine carries calls out.
type Engine interface {
	// Admits reports whether a new node may start in the frame.
	Admits(f *Frame) bool
	// Run takes a call as far as it can go. It returns nil if the call is held back and has no node yet.
	Run(c *Call) *api.Node
	// PodRuns reports whether a node has a pod that is running, which it may still be after the node has ended.
	PodRuns(node *api.Node) bool
}

// State is what all frames of one reconciliation share.
type State struct {
	Engine    Engine
	Spec      *api.Spec
	Templates *library.Library
	Globals   *params.Globals
	Evaluator *expression.Evaluator
	Tree      *tree.Tree
	Objects   *objects.Access
	Deadlines deadlines.Workflow
	Log       *decision.Log
	Caches    *cache.Caches
	Reuse     reuse.Table
}

// Frame is one place from which calls are made.
type Frame struct {
	*State
	// Boundary and Template are nil for the workflow itself.
	Boundary *api.Node
	Template *api.Template
	Library  library.Scope
	Scope    *vars.Scope
	Depth    int
	// OnExit is set inside an exit handler, which outlives the deadline and a stop.
	OnExit bool
	// Closed says that nothing new may start here.
	Closed bool
	// Reserved exempts a call from the template's parallelism.
	Reserved bool
	// AvoidHostsOf is set if the template's run is an attempt with node anti-affinity. It is the Retry node.
	AvoidHostsOf *api.Node

	// siblingNode finds the name of the node of a step or task.
	siblingNode func(name string) string
}

// Admits reports whether a new node may start here.
func (f *Frame) Admits() bool { return f.Engine.Admits(f) }

// Halt returns nil while work may go on here.
func (f *Frame) Halt() *deadlines.Halt { return f.Deadlines.Halt(f.OnExit) }

// WithPlace returns the frame as it is for a node that its template's parallelism already counts.
func (f Frame) WithPlace() *Frame {
	f.Reserved = true
	return &f
}

// Fail ends a node with Error because of err, which arose here.
func (f *Frame) Fail(node *api.Node, err error, facts ...decision.Fact) *api.Node {
	unresolved, isUnresolved := errors.AsType[*vars.UnresolvedError](err)
	_, isUnsupported := errors.AsType[*api.UnsupportedError](err)
	if isUnresolved {
		facts = append(facts, f.Halt().Fact())
	}
	switch {
	case isUnresolved && f.siblingNode != nil && strings.HasPrefix(unresolved.Field, "outputs."):
		missing := &decision.Output{Node: f.siblingNode(unresolved.Name)}
		if name, ok := strings.CutPrefix(unresolved.Field, "outputs.parameters."); ok {
			missing.Parameter, facts = name, append(facts, decision.Parameter)
		}
		if producer := f.Tree.Named(missing.Node); producer != nil {
			facts = append(facts, decision.ProducerRan.If(producer.Phase.Completed()), decision.ProducerIdle.If(!producer.Phase.Completed()))
		}
		f.Log.Add(decision.MissingOutput, node, facts...).Say("%s never produced %s", missing.Node, unresolved.Field).Missing = missing
	case isUnsupported:
		f.Log.Add(decision.Unsupported, node, facts...).Say("%v", err)
	default:
		_, isExpression := errors.AsType[vars.ExpressionError](err)
		facts = append(facts, decision.BadExpression.If(isExpression), decision.UnsetGlobal.If(errors.Is(err, vars.ErrUnsetGlobal)))
		f.Log.Add(decision.Error, node, append(facts, decision.Unresolved.If(isUnresolved))...).Say("%v", err)
	}
	return f.Tree.Abandon(node, api.Error, err.Error())
}

// Call is one use of a template.
type Call struct {
	*Frame
	// Name is that of its node.
	Name string
	// Step names the template. Its arguments are resolved if the call has no node yet, or a reopened one.
	Step *api.Step
	Flag api.NodeFlag
	// Enclosing is set for an inline template, which also sees the variables of the step that it is written in.
	Enclosing *vars.Scope
	// Fleeting is set for a hook whose expression may be false by the time that it has a place. It gets its node at once.
	Fleeting bool
	// Parents may be nil.
	Parents Parents
	// Attempt holds retries and lastRetry.*, and Cutoff the end of maxDuration, for an attempt.
	Attempt vars.Values
	Cutoff  time.Time
	// AntiAffinity is the Retry node of an attempt that must avoid the hosts of earlier ones.
	AntiAffinity *api.Node
}

// Parents returns the nodes under which a new one hangs. It is asked only when that is created.
type Parents func() []*api.Node

// Under returns fixed parents.
func Under(parents ...*api.Node) Parents { return func() []*api.Node { return parents } }

// Add creates the call's node.
func (c *Call) Add(nodeType api.NodeType, phase api.Phase) *api.Node {
	var parents []*api.Node
	if c.Parents != nil {
		parents = c.Parents()
	}
	return c.Tree.Add(&api.Node{
		Name: c.Name, Type: nodeType, Phase: phase, Flag: c.Flag,
		TemplateName: c.Step.Template, TemplateRef: c.Step.TemplateRef, TemplateScope: string(c.Library),
	}, c.Boundary, parents)
}

// Skip gives the call a finished node in place of running it.
func (c *Call) Skip(phase api.Phase, message string) *api.Node {
	return c.Tree.Finish(c.Add(api.NodeSkipped, api.Pending), phase, message)
}

// Reject ends a call that cannot run as written, giving it a node if it has none.
func (c *Call) Reject(err error, facts ...decision.Fact) *api.Node {
	node := c.Tree.Named(c.Name)
	if node == nil {
		node = c.Add(api.NodeSkipped, api.Pending)
	}
	return c.Fail(node, err, facts...)
}
