package core

import (
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/artifactgc"
	"github.com/wfconform/wfconform/engine/internal/core/cleanup"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/hooks"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/library"
)

// advance moves an unfinished workflow on.
func (p *pass) advance() {
	defer p.locks.Record()
	if !p.load() {
		return
	}
	p.locks.ReleaseEnded(p.Tree.Node)
	p.Caches.Settle(p.Deadlines.Halt(false) != nil)
	p.observePods()
	p.exportResumed()
	// A deadline or a shutdown ends a suspended workflow too.
	if halt, wasOver := p.Deadlines.Halt(false), p.Tree.Named(p.wf.Name).Finished(); halt != nil || !p.Spec.Suspend {
		provided, wakeForPods := p.provide(halt), p.clock.WakeAt
		for seen := -1; provided && seen != p.Tree.Changes && !p.wf.Status.Phase.Finished() && p.source.err == nil; {
			seen, p.clock.WakeAt = p.Tree.Changes, wakeForPods
			p.locks.LeaveQueues()
			p.walk()
		}
		if halt != nil && !wasOver && p.Tree.Named(p.wf.Name).Finished() {
			p.Log.Add(decision.Halt, nil, halt.Fact(), decision.Suspended.If(p.Spec.Suspend))
		}
	} else {
		p.createPromisedPods()
	}
	if !p.wf.Status.Phase.Finished() {
		p.Deadlines.Halt(false) // asks for a wake-up at the deadline
		p.Tree.Summarize(&p.wf.Status)
	}
}

// walk visits the entrypoint, the workflow's hooks and its exit handler once.
func (p *pass) walk() {
	top := &frame.Frame{State: &p.State, Library: library.Local(p.wf.Name), Scope: p.Globals.Scope}
	root := p.Run(&frame.Call{Frame: top, Name: p.wf.Name, Step: &api.Step{Template: p.Spec.Entrypoint, Arguments: p.Spec.Arguments}})
	if p.endIfUnsupported() {
		return
	}
	if p.Tree.Len() >= tree.MaxNodes {
		p.conclude(api.Error, fmt.Sprintf("the workflow has reached the limit of %d nodes", tree.MaxNodes))
		return
	}
	subject := hooks.OfWorkflow(top, root)
	if subject.HasHooks() {
		p.Globals.SetStatus(root.Outcome())
		p.Globals.SetFailures(tree.Sorted(p.Tree.RecentOrFailed(), func(n *api.Node) bool { return n.Phase.Unsuccessful() }))
	}
	settled, hookErr := subject.Run()
	p.Globals.SetStatus(api.Running)
	if p.endIfUnsupported() {
		return
	}
	if hookErr != nil && !root.Finished() {
		top.Fail(root, hookErr, decision.HookError)
	} else if settled {
		handler := p.Tree.Named(p.wf.Name + api.ExitSuffix)
		_, hasExitHook := p.Spec.Hooks[api.ExitHook]
		phase, message := outcome(root, handler, p.Spec.Shutdown, hookErr)
		p.conclude(phase, message, p.Deadlines.Halt(false).Fact(), decision.Suspended.If(p.Spec.Suspend), decision.RootSucceeded.If(root.Phase == api.Succeeded),
			decision.HookError.If(hookErr != nil), decision.ExitHookIdle.If(hasExitHook && handler == nil))
	}
}

// endIfUnsupported keeps continueOn, a retry or a handler from hiding that a template could not run.
func (p *pass) endIfUnsupported() bool {
	if p.unsupported != nil {
		p.conclude(api.Error, p.unsupported.Error())
	}
	return p.unsupported != nil
}

// outcome is the workflow's phase and message, once its root, hooks and exit handler have ended.
func outcome(root, handler *api.Node, shutdown api.Shutdown, hookErr error) (api.Phase, string) {
	ownError := root.Phase == api.Error && root.Message != "" && !root.Type.HasPod() && root.Type != api.NodeRetry
	switch {
	case root.Phase.Unsuccessful() && shutdown != "":
		return root.Phase, deadlines.StoppedMessage(shutdown)
	case ownError, root.Type.HasPod() && root.Message == deadlines.TimeoutMessage:
		return api.Error, "error in entry template execution: " + root.Message
	case root.Phase.Unsuccessful():
		return root.Phase, root.Message
	case hookErr != nil:
		return api.Error, hookErr.Error()
	case handler != nil && handler.Phase.Unsuccessful():
		return handler.Phase, handler.Message
	}
	return api.Succeeded, ""
}

// conclude ends the workflow, leaving no node unfinished.
func (p *pass) conclude(phase api.Phase, message string, facts ...decision.Fact) {
	p.Tree.EndDaemons(nil)
	for _, node := range p.Tree.Recent() {
		p.Tree.Finish(node, api.Failed, "the workflow ended first")
	}
	status := &p.wf.Status
	if status.StartedAt.IsZero() {
		status.StartedAt = p.Tree.Now
	}
	setPhase(p.wf, phase)
	p.locks.Record()
	status.Message, status.FinishedAt, p.clock.WakeAt = message, p.Tree.Now, time.Time{}
	p.Tree.Summarize(status)
	status.SetCondition(api.ConditionCompleted, true)
	facts = append(facts, decision.HoldsFinalizer.If(artifactgc.Holds(p.wf)), decision.TakesTurns.If(p.in.Settings.Parallelism > 0))
	p.Log.Add(decision.Finish, nil, facts...).Say("the workflow ended %s", decision.Ending(phase, message)).Phase = phase
	if ttl, expiry := cleanup.TTL(p.wf); !expiry.IsZero() {
		d := p.Log.Add(decision.TTL, nil).Say("the TTL of a workflow that ended %s falls due in %s", phase, ttl)
		d.Phase, d.At = phase, expiry
	}
}

// refuse ends a workflow whose spec cannot run.
func (p *pass) refuse(err error, facts ...decision.Fact) {
	if unsupported, ok := errors.AsType[*api.UnsupportedError](err); ok {
		p.Log.Add(decision.Unsupported, nil, facts...).Say("%v", unsupported)
		p.conclude(api.Error, unsupported.Error())
	} else if _, ok := errors.AsType[*startError](err); ok {
		p.Log.Add(decision.Invalid, nil, facts...).Say("%v", err)
		p.conclude(api.Error, err.Error())
	} else {
		p.Log.Add(decision.Invalid, nil, facts...).Say("invalid spec: %v", err)
		p.conclude(api.Failed, "invalid spec: "+err.Error())
	}
}

func setPhase(wf *api.Workflow, phase api.Phase) {
	wf.Status.Phase = phase
	metav1.SetMetaDataLabel(&wf.ObjectMeta, api.LabelPhase, string(phase))
	metav1.SetMetaDataLabel(&wf.ObjectMeta, api.LabelCompleted, fmt.Sprint(phase.Finished()))
}
