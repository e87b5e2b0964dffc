package core

import (
	"errors"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/library"
)

// maxNodes ends a runaway loop or recursion. The API server refuses a status long before this.
const maxNodes = 50_000

// advance moves an unfinished workflow on.
func (p *pass) advance() {
	defer p.recordLocks()
	if !p.load() {
		return
	}
	p.releaseEnded()
	p.observePods()
	p.exportResumed()
	// A deadline or a shutdown ends a suspended workflow too.
	if halt, wasOver := p.halt(false), finished(p.node(p.wf.Name)); halt != nil || !p.spec.Suspend {
		wakeForPods := p.wakeAt
		for p.moved = true; p.moved && !p.wf.Status.Phase.Finished() && p.sourceErr == nil; {
			p.moved, p.wakeAt = false, wakeForPods
			clear(p.locks.wanted)
			p.walk()
		}
		if p.spec.Suspend && !wasOver && finished(p.node(p.wf.Name)) {
			p.compareHalt(halt)
		}
	} else {
		p.createPromisedPods()
	}
	if !p.wf.Status.Phase.Finished() {
		p.halt(false) // asks for a wake-up at the deadline
		p.summarize()
	}
}

// walk visits the entrypoint, the workflow's hooks and its exit handler once.
func (p *pass) walk() {
	top := &frame{library: library.Local(p.wf.Name), scope: p.globalScope()}
	root := p.run(&call{frame: top, name: p.wf.Name, step: &api.Step{Template: p.spec.Entrypoint, Arguments: p.spec.Arguments}})
	if len(p.nodes) >= maxNodes {
		p.conclude(api.Error, fmt.Sprintf("the workflow has reached the limit of %d nodes", maxNodes))
		return
	}
	hooks := subject{frame: top, node: root, hooks: p.spec.Hooks, onExit: p.spec.OnExit, isRoot: true}
	if len(hooks.hooks) > 0 || hooks.onExit != "" {
		p.describeOutcome(root)
		top.scope = p.globalScope()
	}
	settled, hookErr := p.runHooks(hooks)
	p.globals["workflow.status"] = string(api.Running)
	if hookErr != nil && !finished(root) {
		p.fail(top, root, hookErr)
	} else if settled {
		p.compareEnd(root, hookErr)
		p.conclude(p.outcome(root, hookErr))
	}
}

// outcome is the workflow's phase and message, once its root, hooks and exit handler have ended.
func (p *pass) outcome(root *api.Node, hookErr error) (api.Phase, string) {
	handler := p.node(p.wf.Name + exitSuffix)
	ownError := root.Phase == api.Error && root.Message != "" && root.Type != api.NodePod && root.Type != api.NodeRetry
	switch {
	case root.Phase.Unsuccessful() && p.spec.Shutdown != "":
		return root.Phase, stoppedMessage(p.spec.Shutdown)
	case ownError, root.Type == api.NodePod && root.Message == timeoutMessage:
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
func (p *pass) conclude(phase api.Phase, message string) {
	p.endDaemons(nil)
	for _, node := range p.nodes {
		p.finish(node, api.Failed, "the workflow ended first")
	}
	status := &p.wf.Status
	if status.StartedAt.IsZero() {
		status.StartedAt = p.stamp()
	}
	p.setPhase(phase)
	p.recordLocks()
	status.Message, status.FinishedAt, p.wakeAt = message, p.stamp(), time.Time{}
	p.summarize()
	status.SetCondition(api.ConditionCompleted, true)
	p.decide(DecisionFinish, "", "the workflow ended %s", withMessage(phase, message))
	p.announceTTL()
}

// refuse ends a workflow whose spec cannot run.
func (p *pass) refuse(err error) {
	var unsupported *api.UnsupportedError
	var unstartable *startError
	switch {
	case errors.As(err, &unsupported):
		p.decide(DecisionUnsupported, "", "%v", unsupported)
		p.conclude(api.Error, unsupported.Error())
	case errors.As(err, &unstartable):
		p.decide(DecisionInvalid, "", "%v", err)
		p.conclude(api.Error, err.Error())
	default:
		p.decide(DecisionInvalid, "", "invalid spec: %v", err)
		p.conclude(api.Failed, "invalid spec: "+err.Error())
	}
}

func (p *pass) setPhase(phase api.Phase) {
	p.wf.Status.Phase = phase
	metav1.SetMetaDataLabel(&p.wf.ObjectMeta, api.LabelPhase, string(phase))
	metav1.SetMetaDataLabel(&p.wf.ObjectMeta, api.LabelCompleted, fmt.Sprint(phase.Finished()))
}

func withMessage(phase api.Phase, message string) string {
	if message == "" {
		return string(phase)
	}
	return string(phase) + ": " + message
}
