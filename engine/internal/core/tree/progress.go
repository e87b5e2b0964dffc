package tree

import (
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
)

type tally struct{ done, total int }

func (t tally) String() string { return fmt.Sprintf("%d/%d", t.done, t.total) }

// tallyOf is what a node adds to the progress of the templates around it.
func tallyOf(nodeType api.NodeType, phase api.Phase) tally {
	switch {
	case !nodeType.HasPod() && nodeType != api.NodeContainer && nodeType != api.NodeSuspend:
		return tally{}
	case phase == api.Succeeded:
		return tally{1, 1}
	}
	return tally{0, 1}
}

// Summarize recounts the progress of the workflow and of each template, and sets the PodRunning condition.
func (t *Tree) Summarize(status *api.Status) {
	t.recounted = map[string]tally{"": t.index.tallies[""]}
	podRunning := false
	for id, node := range t.Recent() {
		own, counted := tallyOf(node.Type, node.Phase), tally{}
		if own.total == 0 {
			continue
		}
		podRunning = podRunning || node.Type == api.NodePod && node.Phase == api.Running
		if node.Progress = "0/1"; own.done > 0 {
			node.Progress = "1/1"
		}
		if t.Indexed() {
			counted = tallyOf(t.stored[id].Type, t.stored[id].Phase)
		}
		for inner, depth := node, 0; inner != nil && own != counted && depth <= MaxDepth; inner, depth = t.Node(inner.BoundaryID), depth+1 {
			sum, isRecounted := t.recounted[inner.BoundaryID]
			if !isRecounted {
				sum = t.index.tallies[inner.BoundaryID]
			}
			t.recounted[inner.BoundaryID] = tally{sum.done + own.done - counted.done, sum.total + own.total - counted.total}
		}
	}
	for id, sum := range t.recounted {
		if boundary := t.Node(id); boundary != nil && boundary.Type != api.NodePod {
			boundary.Progress = sum.String()
		}
	}
	status.Progress = t.recounted[""].String()
	if t.Len() > 0 {
		status.SetCondition(api.ConditionPodRunning, podRunning)
	}
}
