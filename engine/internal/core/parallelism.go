package core

import (
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/locks"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
)

// Admits implements [frame.Engine]. Whatever holds work back belongs here.
func (p *pass) Admits(f *frame.Frame) bool {
	if f.Template != nil && !f.Reserved && f.Template.MostChildren() > 0 && p.room.count().children[f.Boundary.ID] >= f.Template.MostChildren() {
		return false
	}
	return !f.Closed && (p.Spec.Parallelism <= 0 || p.room.count().pods < p.Spec.Parallelism) && len(p.Tree.Nodes) < tree.MaxNodes
}

// parallelism counts what is running.
type parallelism struct {
	tree  *tree.Tree
	locks *locks.Table
	// active is the last count, or nil. It holds until the tree changes.
	active *activity
}

type activity struct {
	changes int
	pods    int64
	// children counts by boundary. A nested template is one child, and a Retry node counts through its attempt.
	children map[string]int64
}

func (p *parallelism) count() *activity {
	if p.active != nil && p.active.changes == p.tree.Changes {
		return p.active
	}
	p.active = &activity{changes: p.tree.Changes, children: map[string]int64{}}
	for _, node := range p.tree.Nodes {
		if node.Finished() || !node.IsWork() && !p.keepsPlace(node) {
			continue
		}
		if p.active.children[node.BoundaryID]++; node.Type == api.NodePod && !node.Queued() {
			p.active.pods++
		}
	}
	return p.active
}

// keepsPlace reports a Retry node that holds a lock and is between attempts. Whatever took its place
// under a template's parallelism might wait for that lock, and neither would go on.
func (p *parallelism) keepsPlace(node *api.Node) bool {
	return node.Type == api.NodeRetry && p.locks.Holds(node.ID) &&
		!slices.ContainsFunc(p.tree.Members(node), func(attempt *api.Node) bool { return !attempt.Finished() && attempt.IsWork() })
}
