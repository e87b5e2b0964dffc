package core

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/artifacts"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/params"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/reuse"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// invocation is a call with its template found and its inputs bound.
type invocation struct {
	*frame.Call
	body   *library.Template
	inputs *api.Inputs
	// node is nil until open is called.
	node *api.Node
	pods *podSet
	room *parallelism
	// memoization goes on the node when it is opened.
	memoization *api.Memoization
}

// retryStrategy is nil for an attempt, which runs the template once.
func (inv *invocation) retryStrategy() *api.RetryStrategy {
	if inv.Attempt != nil {
		return nil
	}
	return cmp.Or(inv.body.RetryStrategy, inv.Spec.RetryStrategy)
}

func (inv *invocation) nodeType() api.NodeType {
	if inv.retryStrategy() != nil {
		return api.NodeRetry
	}
	return inv.body.NodeType()
}

// scope returns the variables of the template's body.
func (inv *invocation) scope() *vars.Scope {
	values := vars.Values{"node.name": inv.Name, "inputs.parameters": "null"}
	if inv.Template != nil && !inv.Flag.Hooked {
		values[inv.SiblingKind()+".name"] = inv.Step.Name
	} else { // the entrypoint and the hooks are called as by a step without a name
		values["steps.name"] = ""
	}
	maps.Copy(values, inv.Attempt)
	if inv.nodeType() == api.NodePod {
		node := cmp.Or(inv.node, &api.Node{Name: inv.Name, TemplateName: inv.Step.Template, TemplateRef: inv.Step.TemplateRef})
		values["pod.name"] = api.PodName(inv.pods.wf, node)
	}
	if inv.inputs != nil {
		params.Add(values, "inputs", inv.inputs.Parameters)
		values["inputs.parameters"] = vars.EscapedJSON(inv.inputs.Parameters)
		artifacts.Add(values, "inputs", inv.inputs.Artifacts)
	}
	scope := cmp.Or(inv.Enclosing, inv.Globals.Scope).With(values)
	if inv.Enclosing != nil && inv.retryStrategy() != nil {
		scope = scope.WithoutAttempt()
	}
	if inv.OnExit {
		scope = scope.WithBlankGlobals()
	}
	for _, output := range inv.body.Outputs.Parameters {
		if output.ValueFrom != nil && output.ValueFrom.Path != "" {
			values["outputs.parameters."+output.Name+".path"] = scope.SubstituteIfPossible(output.ValueFrom.Path)
		}
	}
	if inv.inputs != nil {
		artifacts.AddPaths(values, "inputs", inv.inputs.Artifacts, scope)
	}
	artifacts.AddPaths(values, "outputs", inv.body.Outputs.Artifacts, scope)
	return scope
}

// open creates the invocation's node unless it has one, or takes it out of the queue for a lock or a place.
// It reports whether the node's work begins now.
func (inv *invocation) open(phase api.Phase) bool {
	if node := inv.node; node.Queued() || node.Deferred() {
		node.Phase, node.Message, node.Lock = phase, "", api.NodeLock{}
		inv.Tree.Changes++
		return true
	}
	if inv.node != nil {
		return false
	}
	inv.node = inv.Add(inv.nodeType(), phase)
	inv.node.Inputs, inv.node.Memoization = inv.inputs, inv.memoization
	limited := inv.Spec.Parallelism > 0 || inv.Template != nil && inv.Template.MostChildren() > 0
	inv.Log.Add(decision.Call, inv.node, inv.stoppedHandlerFact(), decision.RefersByInput.If(inv.refersByInput()), decision.OtherDefaults.If(inv.hasOtherDefaults()),
		decision.InExitHandler.If(inv.OnExit), decision.Parallelism.If(limited),
		decision.Inline.If(inv.Step.Inline != nil), decision.HidesInput.If(inv.hidesInput() || inv.hidesRetries()),
		decision.RelaysEscapes.If(inv.relaysEscapes()), decision.UnsetGlobal.If(inv.blanksGlobal()), decision.ReadsLastRetry.If(inv.readsLastRetry()),
		decision.LimitsChildren.If(inv.body.MostChildren() > 0), decision.ContainerSet.If(inv.body.ContainerSet != nil), taskFact(inv.body.Template),
		decision.OwnMount.If(inv.body.HasOwnMount()), decision.InDAG.If(inv.IsDAG()), decision.Daemon.If(inv.body.Daemon), decision.PodGC.If(inv.Spec.PodGC != nil && inv.Spec.PodGC.Strategy != ""))
	inv.reportArtifacts()
	if name := inv.body.Annotations[api.AnnotationDisplayName]; name != "" {
		inv.node.DisplayName = inv.scope().SubstituteIfPossible(name)
	}
	return true
}

func (inv *invocation) hidesInput() bool {
	return inv.Enclosing != nil && inv.inputs != nil && slices.ContainsFunc(inv.inputs.Parameters, func(input api.Parameter) bool {
		name := "inputs.parameters." + input.Name
		outer, ok := inv.Enclosing.Lookup(name)
		return ok && outer != string(*input.Value) && vars.Refers(vars.JSON(inv.body.Written), name)
	})
}

// hidesRetries reports an inline template that reads its own count of retries, inside a template that has one too.
func (inv *invocation) hidesRetries() bool {
	if inv.Enclosing == nil || inv.Attempt == nil {
		return false
	}
	outer, ok := inv.Enclosing.Lookup("retries")
	return ok && outer != inv.Attempt["retries"] && slices.Contains(vars.Tags(vars.JSON(inv.body.Written)), "retries")
}

func (inv *invocation) readsLastRetry() bool {
	return inv.Attempt != nil && vars.Mentions(vars.JSON(inv.body.Steps)+vars.JSON(inv.body.DAG), "lastRetry")
}

func (inv *invocation) relaysEscapes() bool {
	return inv.inputs != nil && slices.ContainsFunc(inv.body.Inputs.Parameters, func(input api.Parameter) bool {
		written, bound := input.Given(inv.Step.Arguments.Parameters.Get(input.Name)).Value, inv.inputs.Parameters.Get(input.Name)
		return written != nil && strings.Contains(string(*written), "inputs.parameters") && strings.ContainsAny(string(*bound.Value), "\"\\\n\t")
	})
}

// blanksGlobal reports whether a pod of an exit handler gets empty text for a global output that nothing has set.
func (inv *invocation) blanksGlobal() bool {
	return inv.OnExit && inv.nodeType() == api.NodePod && slices.ContainsFunc(vars.Tags(vars.JSON(inv.body.Written)), inv.Globals.Scope.LacksGlobal)
}

// enter opens the node of a steps or DAG template, and returns the frame in which that makes its calls.
func (inv *invocation) enter() *frame.Frame {
	inv.open(api.Running)
	scope := inv.scope()
	f := &frame.Frame{
		State: inv.State, Boundary: inv.node, Template: inv.named(scope), Library: inv.body.Scope, Scope: scope,
		Depth: inv.Depth + 1, OnExit: inv.OnExit, AvoidHostsOf: inv.AntiAffinity,
	}
	f.ApplyFailFast()
	return f
}

// named returns the template with the variables in its names replaced. Few have any, and looking costs as much as the template is large.
func (inv *invocation) named(scope *vars.Scope) *api.Template {
	type isLiteral bool
	written := inv.body.Template
	if literal, _ := reuse.Of(inv.Reuse, written, func() (isLiteral, error) { return written.Named(strings.Clone) == written, nil }); literal {
		return written
	}
	return inv.body.Named(scope.SubstituteIfPossible)
}

// interrupt fails a Pod, Suspend or queued node if work must end, and reports whether it did.
func (inv *invocation) interrupt() bool {
	halt, node := inv.Halt(), inv.node
	if halt == nil {
		return false
	}
	inv.Log.Add(decision.Kill, node, halt.Fact(), decision.Unscheduled.If(node.HostNodeName == ""), decision.Queued.If(node.Queued()),
		decision.StartedInTime.If(node.StartedAt.Time.Before(halt.Deadline))).Say("ended, because %s", halt.Reason())
	inv.Tree.Finish(node, api.Failed, halt.Message(node.Type, inv.pods.current[node.ID] != nil))
	return true
}

// timeOutPending fails a node that has been Pending for longer than its template allows, and reports whether it did.
func (inv *invocation) timeOutPending() (bool, error) {
	limit, overdue, err := inv.Deadlines.Overdue(inv.node, inv.body.Template, inv.scope)
	if overdue {
		inv.Log.Add(decision.Kill, inv.node, decision.Timeout, decision.HasTimeout.If(inv.body.Timeout != ""), decision.Unscheduled.If(inv.node.HostNodeName == ""),
			hasExitHandler(inv.Spec), decision.InExitHandler.If(inv.OnExit), decision.ContainerSet.If(inv.body.ContainerSet != nil),
			decision.NoRoom.If(inv.room.isFilledByPods(inv.Frame))).Say("ended, because it was still Pending after its timeout of %s", limit)
		inv.Tree.Finish(inv.node, api.Failed, deadlines.TimeoutMessage)
	}
	return overdue, err
}
