package core

import (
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
	if f.Template != nil && f.Template.FailFast && p.room.count().failed[f.Boundary.ID] { // it may have failed since the frame was entered
		return false
	}
	return !f.Closed && (p.Spec.Parallelism <= 0 || p.room.count().pods < p.Spec.Parallelism) && p.Tree.Len() < tree.MaxNodes
}

// isFilledByPods reports whether pods take all places of the workflow's parallelism, or of that of the frame's template.
func (p *parallelism) isFilledByPods(f *frame.Frame) bool {
	if f.Spec.Parallelism > 0 && p.count().pods >= f.Spec.Parallelism {
		return true
	}
	if f.Template == nil || f.Template.MostChildren() <= 0 {
		return false
	}
	pods := p.tree.Unfinished(func(n *api.Node) bool {
		return n.BoundaryID == f.Boundary.ID && n.Type.HasPod() && p.counts(n) && !n.Queued()
	})
	return int64(len(pods)) >= f.Template.MostChildren()
}

// isCrowded reports a template with more unfinished children than its parallelism.
func (p *pass) isCrowded(f *frame.Frame) bool {
	return f.Template != nil && f.Template.MostChildren() > 0 && p.room.count().children[f.Boundary.ID] > f.Template.MostChildren()
}

// awaitsTurn reports a nested template that must wait although it has its node. A manual retry reopens all that failed,
// which may be more than their caller's parallelism. They go on in the order of their names.
func (p *pass) awaitsTurn(f *frame.Frame, node *api.Node) bool {
	if node == nil || !p.isCrowded(f) {
		return false
	}
	work := p.room.workOf(node)
	if work == nil || work.Type.HasPod() {
		return false
	}
	ahead := p.Tree.Unfinished(func(n *api.Node) bool { return n.BoundaryID == f.Boundary.ID && n.Name < work.Name && p.room.counts(n) })
	return int64(len(ahead)) >= f.Template.MostChildren()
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
	// failed has the boundaries with an unsuccessful node.
	failed map[string]bool
}

func (p *parallelism) count() *activity {
	if p.active != nil && p.active.changes == p.tree.Changes {
		return p.active
	}
	p.active = &activity{changes: p.tree.Changes, children: map[string]int64{}, failed: map[string]bool{}}
	for _, node := range p.tree.RecentOrFailed() {
		if node.Phase.Unsuccessful() {
			p.active.failed[node.BoundaryID] = true
		}
		if !p.counts(node) {
			continue
		}
		if p.active.children[node.BoundaryID]++; node.Type.HasPod() && !node.Queued() {
			p.active.pods++
		}
	}
	return p.active
}

func (p *parallelism) counts(node *api.Node) bool {
	return !node.Finished() && !node.Deferred() && (node.IsWork() || p.keepsPlace(node))
}

// workOf returns what counts for an unfinished node: itself, or its attempt. It is nil for a node with no place.
func (p *parallelism) workOf(node *api.Node) *api.Node {
	if node.IsWork() {
		return node
	}
	for _, attempt := range p.tree.Members(node) {
		if !attempt.Finished() && attempt.IsWork() {
			return attempt
		}
	}
	return nil
}

// keepsPlace reports a Retry node that holds a lock and is between attempts. Whatever took its place
// under a template's parallelism might wait for that lock, and neither would go on.
func (p *parallelism) keepsPlace(node *api.Node) bool {
	return node.Type == api.NodeRetry && p.locks.Holds(node.ID) && p.workOf(node) == nil
}
