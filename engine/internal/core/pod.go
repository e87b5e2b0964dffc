package core

import (
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/retry"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/pods"
	"github.com/wfconform/wfconform/engine/internal/reuse"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// runPod sees to it that a Pod node has a pod, unless its time is up. observePods has already followed the pod.
func (p *pass) runPod(inv *invocation) error {
	isNew := inv.open(api.Pending)
	if inv.node.Daemoned || inv.interrupt() { // a daemon lives as long as its template
		return nil
	}
	if timedOut, err := inv.timeOutPending(); timedOut || err != nil {
		return err
	}
	node := inv.node
	if p.pods.current[node.ID] != nil || p.pods.wanted[node.ID] != nil {
		return nil
	}
	if refusal, refused := p.in.Refusals[api.PodName(p.wf, node)]; refused && refusal.Permanent {
		return errors.New(refusal.Message)
	} else if refused {
		node.Message = refusal.Message
	}
	pod, first, err := p.buildPod(inv)
	if err != nil {
		return err
	}
	addContainers(inv)
	p.pods.want(node.ID, pod)
	if isNew {
		p.Log.Add(decision.Start, node, decision.Daemon.If(inv.body.Daemon)).Say("pod %s is created", pod.Name)
	}
	if isNew && !first.At.IsZero() {
		p.Log.Add(decision.Limit, node, decision.Fact(first.Cause)).Say("%s would kill it in %s", first.Cause, first.At.Sub(p.Tree.Now.Time)).At = first.At
	}
	return nil
}

// PodRuns implements [frame.Engine].
func (p *pass) PodRuns(node *api.Node) bool {
	pod := p.pods.current[node.ID]
	return pod != nil && pod.Status.Phase == corev1.PodRunning
}

// buildPod also returns the first limit that would kill the pod.
func (p *pass) buildPod(inv *invocation) (*corev1.Pod, deadlines.Limit, error) {
	scope := inv.scope()
	if inv.Boundary != nil { // the workflow's volumes may name the outputs of earlier steps
		scope = scope.WithSiblingsOf(inv.Scope)
	}
	byExecutor, byKubelet, err := p.Deadlines.Limits(deadlines.Pod{Node: inv.node, Template: inv.body.Template, Scope: scope, OnExit: inv.OnExit, Cutoff: inv.Cutoff})
	if err != nil {
		return nil, deadlines.Limit{}, err
	}
	first := deadlines.Earlier(byExecutor, byKubelet)
	if c := inv.body.Container; c != nil && len(c.Command) == 0 { // no executor runs
		byKubelet = first
	}
	pod, err := pods.Build(pods.Request{
		Workflow: p.wf, Spec: p.Spec, Template: inv.body.Template, Node: inv.node, Scope: scope, OnExit: inv.OnExit, TaskImage: p.in.TaskImage, Repository: p.repository,
		ExecutorImage: p.in.ExecutorImage, ActiveDeadlineSeconds: byKubelet.SecondsFrom(p.Tree.Now.Time), AvoidHosts: retry.HostsToAvoid(inv.Call),
		Plan: executor.Plan{
			CaptureResult: p.usesResult(inv.Template, inv.Step.Name),
			Deadline:      byExecutor.At.UTC(), DeadlineCause: byExecutor.Cause, ActiveDeadlineCause: byKubelet.Cause,
		},
	})
	return pod, first, err
}

// usesResult reports whether a template, which is nil for the workflow itself, refers to the standard output of the named step.
func (p *pass) usesResult(caller *api.Template, step string) bool {
	if caller == nil {
		return false
	}
	type usedResults map[string]bool
	used, _ := reuse.Of(p.Reuse, caller, func() (usedResults, error) {
		used := usedResults{}
		for _, ref := range vars.Siblings(vars.JSON(caller)) {
			used[ref.Name] = used[ref.Name] || ref.Field == "outputs.result"
		}
		return used, nil
	})
	name, _, _ := strings.Cut(step, "(")
	return used[name]
}

// addContainers gives each container of a set a node, under its dependencies or else under the pod's node.
func addContainers(inv *invocation) {
	set, pod := inv.body.ContainerSet, inv.node
	nodeOf := func(container string) *api.Node { return inv.Tree.Named(pod.Name + "." + container) }
	if set == nil || nodeOf(set.Containers[0].Name) != nil {
		return
	}
	inside := &frame.Frame{State: inv.State, Boundary: pod, Library: inv.Library}
	for _, c := range set.Containers {
		(&frame.Call{Frame: inside, Name: pod.Name + "." + c.Name, Step: inv.Step, Flag: inv.Flag}).Add(api.NodeContainer, api.Pending)
	}
	for _, c := range set.Containers {
		if len(c.Dependencies) == 0 {
			tree.Link(pod, nodeOf(c.Name))
		}
		for _, dependency := range c.Dependencies {
			tree.Link(nodeOf(dependency), nodeOf(c.Name))
		}
	}
}

// createPromisedPods gives a suspended workflow the pods of the steps that began before the suspension.
// A status is stored before its pods are created, so a crash or a failed request can leave such a step without one.
// A node that queues for a lock, or whose pod was refused or lost, waits for the resume.
func (p *pass) createPromisedPods() {
	promised := p.Tree.Unfinished(func(node *api.Node) bool {
		if node.Type != api.NodePod || node.Phase != api.Pending || p.pods.current[node.ID] != nil {
			return false
		}
		_, refused := p.in.Refusals[api.PodName(p.wf, node)]
		return !refused && node.Message == "" && node.HostNodeName == ""
	})
	if len(promised) == 0 {
		return
	}
	// Only a walk can build a pod. It walks a copy, so that nothing else moves.
	in := p.in
	in.Workflow = p.workflow()
	trial := newPass(in)
	if trial.load() {
		trial.walk()
	}
	p.source.note(trial.source.err)
	for _, node := range promised {
		if pod := trial.pods.wanted[node.ID]; pod != nil {
			p.pods.want(node.ID, pod)
		}
	}
}
