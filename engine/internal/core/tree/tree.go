// Package tree holds a workflow's nodes during one reconciliation, and keeps them consistent as they start and end.
package tree

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

const (
	// MaxNodes ends a runaway loop or recursion. The API server refuses a status long before this.
	MaxNodes = 50_000
	// MaxDepth is how deep templates may nest.
	MaxDepth = 100
)

// Tree is a private copy of a workflow's nodes. One that ended in an earlier pass is copied only when it is asked for.
type Tree struct {
	// Changes counts the nodes that have started, ended or become ready daemons.
	Changes int
	// Now is the time in whole seconds, which is all that the API stores.
	Now metav1.Time

	workflow string
	// stored are the input's nodes. copies has all that are unfinished, and all that may have changed. Both are by id.
	stored map[string]api.Node
	copies map[string]*api.Node
	added  int
	index  *Index
	// recounted has the tallies that differ from the index's, once they are counted.
	recounted map[string]tally
	// daemons are the nodes that are ready daemons, or were during this pass.
	daemons []*api.Node
	log     *decision.Log
	release func(id string)
}

// New takes a workflow's nodes, at the log's time. It takes the index too, which may be nil or of other nodes.
// release is told of each node that no longer needs its locks.
func New(wf *api.Workflow, index *Index, log *decision.Log, release func(id string)) *Tree {
	t := &Tree{
		Now: metav1.NewTime(log.Now.UTC().Truncate(time.Second)), workflow: wf.Name, log: log, release: release,
		stored: wf.Status.Nodes, copies: map[string]*api.Node{}, index: index,
	}
	if !index.describes(t.stored) {
		t.index = &Index{failed: map[string]bool{}, tallies: map[string]tally{}, bookmarks: map[string]any{}}
		t.All()
	}
	for _, id := range t.index.open {
		t.Node(id)
	}
	t.daemons = Sorted(t.Recent(), func(n *api.Node) bool { return n.Daemoned })
	return t
}

// Named returns the node with the given name, or nil.
func (t *Tree) Named(name string) *api.Node { return t.Node(api.NodeID(t.workflow, name)) }

// Add starts a node that has its name. The boundary is nil for one that the workflow itself calls.
func (t *Tree) Add(node, boundary *api.Node, parents []*api.Node) *api.Node {
	node.ID, node.DisplayName, node.StartedAt = api.NodeID(t.workflow, node.Name), node.Name, t.Now
	if boundary != nil {
		node.BoundaryID, node.DisplayName = boundary.ID, displayName(boundary.Name, node.Name)
	}
	if t.Node(node.ID) == nil {
		t.added++
	}
	t.copies[node.ID] = node
	t.Changes++
	for _, parent := range parents {
		Link(parent, node)
	}
	return node
}

// Link makes the newest node a child of parent, once.
func Link(parent, node *api.Node) {
	if last := len(parent.Children) - 1; last < 0 || parent.Children[last] != node.ID {
		parent.Children = append(parent.Children, node.ID)
	}
}

// displayName drops the boundary's name and a following "." or "[i].".
func displayName(boundary, name string) string {
	rest := strings.TrimPrefix(name, boundary)
	if _, step, ok := strings.Cut(rest, "]."); ok && rest[0] == '[' {
		return step
	}
	return strings.TrimPrefix(rest, ".")
}

// Finish gives a node its final phase. A finished node never changes phase again.
func (t *Tree) Finish(node *api.Node, phase api.Phase, message string) *api.Node {
	if node.Finished() {
		return node
	}
	node.Phase, node.Message, node.FinishedAt = phase, message, t.Now
	node.Daemoned, node.Lock = false, api.NodeLock{}
	t.Changes++
	t.release(node.ID)
	switch node.Type {
	case api.NodePod: // containers that have not ended by themselves take the outcome of their pod
		containers, _ := t.Containers(node)
		for _, container := range containers {
			t.Finish(container, phase, message)
		}
	case api.NodeSteps, api.NodeDAG:
		t.EndDaemons(node)
	}
	return node
}

// Abandon finishes a node and fails whatever is still going on inside it. The node's own hooks go on.
func (t *Tree) Abandon(node *api.Node, phase api.Phase, message string) *api.Node {
	// These enclose nothing, and they can fail by the thousand: a search for each would take minutes.
	if node.Type == api.NodeSkipped || node.Type.HasPod() {
		return t.Finish(node, phase, message)
	}
	t.EndDaemons(node)
	for _, inner := range t.Recent() {
		if IsInside(inner, node) {
			t.settleIfSucceeded(inner)
			t.Finish(inner, api.Failed, message)
		}
	}
	return t.Finish(node, phase, message)
}

// settleIfSucceeded finishes a Retry node whose last attempt has just succeeded. As Failed, a manual retry would run it again.
func (t *Tree) settleIfSucceeded(node *api.Node) {
	if node.Type != api.NodeRetry || node.Finished() {
		return
	}
	if attempts := t.Members(node); len(attempts) > 0 && attempts[len(attempts)-1].Phase == api.Succeeded {
		node.Outputs = attempts[len(attempts)-1].Outputs
		t.Finish(node, api.Succeeded, "")
	}
}
