package core

import (
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// admits reports whether a new node may start in the frame. Whatever holds work back belongs here.
func (p *pass) admits(f *frame) bool {
	if f.template != nil && !f.reserved && f.template.MostChildren() > 0 && p.activity().children[f.boundary.ID] >= f.template.MostChildren() {
		return false
	}
	return !f.closed && (p.spec.Parallelism <= 0 || p.activity().pods < p.spec.Parallelism) && len(p.nodes) < maxNodes
}

// withPlace returns the frame as it is for a node that its template's parallelism already counts.
func (f frame) withPlace() *frame {
	f.reserved = true
	return &f
}

// activity is what counts against parallelism.
type activity struct {
	pods int64
	// children counts by boundary. A nested template is one child, and a Retry node counts through its attempt.
	children map[string]int64
}

func (p *pass) activity() *activity {
	if p.active != nil {
		return p.active
	}
	p.active = &activity{children: map[string]int64{}}
	for _, node := range p.nodes {
		if finished(node) || !isWork(node) && !p.keepsPlace(node) {
			continue
		}
		if p.active.children[node.BoundaryID]++; node.Type == api.NodePod && !isQueued(node) {
			p.active.pods++
		}
	}
	return p.active
}

// keepsPlace reports a Retry node that holds a lock and is between attempts. Whatever took its place
// under a template's parallelism might wait for that lock, and neither would go on.
func (p *pass) keepsPlace(node *api.Node) bool {
	return node.Type == api.NodeRetry && p.holdsLocks(holderOf(p.wf, node.ID)) &&
		!slices.ContainsFunc(p.members(node), func(attempt *api.Node) bool { return !finished(attempt) && isWork(attempt) })
}

func isWork(node *api.Node) bool {
	return node.Type == api.NodePod || node.Type == api.NodeSteps || node.Type == api.NodeDAG
}
