package tree

import (
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Summarize recounts the progress of the workflow and of each template, and sets the PodRunning condition.
func (t *Tree) Summarize(status *api.Status) {
	type tally struct{ done, total int }
	tallies := map[string]tally{}
	podRunning := false
	for _, node := range t.Nodes {
		if !node.Type.HasPod() && node.Type != api.NodeContainer && node.Type != api.NodeSuspend {
			continue
		}
		podRunning = podRunning || node.Type == api.NodePod && node.Phase == api.Running
		done := 0
		if node.Progress = "0/1"; node.Phase == api.Succeeded {
			done, node.Progress = 1, "1/1"
		}
		for inner, depth := node, 0; inner != nil && depth <= MaxDepth; inner, depth = t.Nodes[inner.BoundaryID], depth+1 {
			sum := tallies[inner.BoundaryID]
			tallies[inner.BoundaryID] = tally{sum.done + done, sum.total + 1}
		}
	}
	for id, sum := range tallies {
		if boundary := t.Nodes[id]; boundary != nil && boundary.Type != api.NodePod {
			boundary.Progress = fmt.Sprintf("%d/%d", sum.done, sum.total)
		}
	}
	status.Progress = fmt.Sprintf("%d/%d", tallies[""].done, tallies[""].total)
	if len(t.Nodes) > 0 {
		status.SetCondition(api.ConditionPodRunning, podRunning)
	}
}
