package core

import (
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// summarize recounts the progress of the workflow and of each template, and sets the PodRunning condition.
func (p *pass) summarize() {
	type tally struct{ done, total int }
	tallies := map[string]tally{}
	podRunning := false
	for _, node := range p.nodes {
		if node.Type != api.NodePod && node.Type != api.NodeContainer && node.Type != api.NodeSuspend {
			continue
		}
		podRunning = podRunning || node.Type == api.NodePod && node.Phase == api.Running
		done := 0
		if node.Progress = "0/1"; node.Phase == api.Succeeded {
			done, node.Progress = 1, "1/1"
		}
		for inner, depth := node, 0; inner != nil && depth <= maxDepth; inner, depth = p.nodes[inner.BoundaryID], depth+1 {
			t := tallies[inner.BoundaryID]
			tallies[inner.BoundaryID] = tally{t.done + done, t.total + 1}
		}
	}
	for id, t := range tallies {
		if boundary := p.nodes[id]; boundary != nil && boundary.Type != api.NodePod {
			boundary.Progress = fmt.Sprintf("%d/%d", t.done, t.total)
		}
	}
	p.wf.Status.Progress = fmt.Sprintf("%d/%d", tallies[""].done, tallies[""].total)
	if len(p.nodes) > 0 {
		p.wf.Status.SetCondition(api.ConditionPodRunning, podRunning)
	}
}
