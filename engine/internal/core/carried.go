package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

// carried is what a pass over a running workflow leaves for the next, if that gets the same spec and the nodes that it returned.
// With it, a pass costs what is going on. Without it, the pass looks at every node and pod, and comes to the same result.
type carried struct {
	spec  reuse.Bytes
	nodes *tree.Index
	// resting are the revisions of pods for which there is nothing to do while the workflow runs.
	resting map[*corev1.Pod]bool
}

// takeCarried removes it from the table, as a pass changes it and may then be dropped.
func takeCarried(in Input) carried {
	if c := reuse.Take[carried](in.Reuse); c.spec == reuse.BytesOf(in.Workflow.SpecInForce()) && in.Workflow.DeletionTimestamp == nil && !in.Workflow.Status.Phase.Finished() {
		return c
	}
	return carried{}
}

// carryOver ends a pass whose nodes are in its workflow.
func (p *pass) carryOver() {
	if !p.wf.Status.Phase.Finished() {
		reuse.Leave(p.in.Reuse, carried{reuse.BytesOf(p.wf.SpecInForce()), p.Tree.Close(p.wf.Status.Nodes), p.pods.resting})
	}
}
