package core

import (
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/pods"
)

// runPod sees to it that a Pod node has a pod, unless its time is up. observePods has already followed the pod.
func (p *pass) runPod(inv *invocation) error {
	isNew := p.open(inv, api.NodePod, api.Pending)
	if inv.node.Daemoned || p.interrupt(inv) { // a daemon lives as long as its template
		return nil
	}
	if timedOut, err := p.timeOutPending(inv); timedOut || err != nil {
		return err
	}
	node := inv.node
	if p.pods[node.ID] != nil || p.newPods[node.ID] != nil {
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
	p.addContainers(inv)
	p.newPods[node.ID], p.podOrder = pod, append(p.podOrder, node.ID)
	if isNew {
		p.decide(DecisionStart, node.Name, "pod %s is created", pod.Name)
	}
	if isNew && !first.at.IsZero() {
		p.decide(DecisionLimit, node.Name, "%s would kill it in %s", first.cause, first.at.Sub(p.now)).At = first.at
	}
	return nil
}

// buildPod also returns the first limit that would kill the pod.
func (p *pass) buildPod(inv *invocation) (*corev1.Pod, limit, error) {
	scope := p.scopeOf(inv)
	if inv.siblingNode != nil { // the workflow's volumes may name the outputs of earlier steps
		scope = scope.WithSiblingsOf(inv.scope)
	}
	byExecutor, byKubelet, err := p.podLimits(inv, scope)
	if err != nil {
		return nil, limit{}, err
	}
	first := earlier(byExecutor, byKubelet)
	if c := inv.body.Container; c != nil && len(c.Command) == 0 { // no executor runs
		byKubelet = first
	}
	pod, err := pods.Build(pods.Request{
		Workflow: p.wf, Spec: p.spec, Template: inv.body.Template, Node: inv.node, Scope: scope, OnExit: inv.onExit,
		ExecutorImage: p.in.ExecutorImage, ActiveDeadlineSeconds: byKubelet.secondsFrom(p.now), AvoidHosts: p.hostsToAvoid(inv),
		KnowsImages: p.in.Simulation,
		Plan: executor.Plan{
			CaptureResult: p.usesResult(inv.frame, inv.step.Name),
			Deadline:      byExecutor.at.UTC(), DeadlineCause: byExecutor.cause, ActiveDeadlineCause: byKubelet.cause,
		},
	})
	return pod, first, err
}

// hostsToAvoid applies the anti-affinity of the pod's own Retry node or, if it has none, of its template's.
func (p *pass) hostsToAvoid(inv *invocation) []string {
	retry := inv.avoidHostsOf
	if inv.attempt != nil {
		retry = inv.antiAffinity
	}
	if retry == nil {
		return nil
	}
	var hosts []string
	for _, node := range p.nodes {
		if node.Phase.Unsuccessful() && node.HostNodeName != "" && isInside(node, retry) {
			hosts = append(hosts, node.HostNodeName)
		}
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}
