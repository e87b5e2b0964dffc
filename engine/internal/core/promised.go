package core

import "github.com/wfconform/wfconform/engine/internal/api"

// createPromisedPods gives a suspended workflow the pods of the steps that began before the suspension.
// A status is stored before its pods are created, so a crash or a failed request can leave such a step without one.
func (p *pass) createPromisedPods() {
	promised := p.sortedNodes(p.awaitsFirstPod)
	if len(promised) == 0 {
		return
	}
	// Only a walk can build a pod. It walks a copy, so that nothing else moves.
	in := p.in
	in.Workflow = p.result().Workflow
	trial := newPass(in)
	if trial.load() {
		trial.walk()
	}
	p.noteSourceError(trial.sourceErr)
	for _, node := range promised {
		if pod := trial.newPods[node.ID]; pod != nil {
			p.newPods[node.ID] = pod
			p.podOrder = append(p.podOrder, node.ID)
		}
	}
}

// awaitsFirstPod is false for a node that queues for a lock, or whose pod was refused or lost. Those wait for the resume.
func (p *pass) awaitsFirstPod(node *api.Node) bool {
	if node.Type != api.NodePod || node.Phase != api.Pending || p.pods[node.ID] != nil {
		return false
	}
	_, refused := p.in.Refusals[api.PodName(p.wf, node)]
	return !refused && node.Message == "" && node.HostNodeName == ""
}
