package tree

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Index spares a pass from looking at the nodes that ended before it. All of it can be worked out again from the nodes that it describes.
type Index struct {
	nodes map[string]api.Node
	// open has the ids of the nodes that may still change by themselves, and failed those of the unsuccessful ones.
	open    []string
	failed  map[string]bool
	tallies map[string]tally
	// bookmarks are by the id of a template's node.
	bookmarks map[string]any
}

func (x *Index) describes(nodes map[string]api.Node) bool {
	return x != nil && reflect.ValueOf(x.nodes).UnsafePointer() == reflect.ValueOf(nodes).UnsafePointer()
}

// Indexed reports whether the tree goes on from an earlier pass, whose nodes nobody else has changed.
func (t *Tree) Indexed() bool { return t.index.nodes != nil }

// Bookmark is where the calls of a template have got to. It starts as the zero value, and may go back to that in any pass.
func Bookmark[T any](t *Tree, template *api.Node) *T {
	mark, isSet := t.index.bookmarks[template.ID].(*T)
	if !isSet {
		mark = new(T)
		t.index.bookmarks[template.ID] = mark
	}
	return mark
}

// Node returns the node with the given id, or nil.
func (t *Tree) Node(id string) *api.Node {
	if node := t.copies[id]; node != nil {
		return node
	}
	if _, exists := t.stored[id]; !exists {
		return nil
	}
	node := new(t.stored[id])
	node.Children = slices.Clip(node.Children) // so that appending never writes to the input
	t.copies[id] = node
	return node
}

// Len is the number of nodes.
func (t *Tree) Len() int { return len(t.stored) + t.added }

// All returns every node, by id. A pass that calls it costs as much as the workflow is large.
func (t *Tree) All() map[string]*api.Node {
	if len(t.copies) < t.Len() {
		for id := range t.stored {
			t.Node(id)
		}
	}
	return t.copies
}

// Recent returns, by id, the nodes that are unfinished or have ended since the last pass, and perhaps others.
func (t *Tree) Recent() map[string]*api.Node { return t.copies }

// RecentOrFailed is Recent with all unsuccessful nodes.
func (t *Tree) RecentOrFailed() map[string]*api.Node {
	for id := range t.index.failed {
		t.Node(id)
	}
	return t.copies
}

// Sorted returns those of the nodes that keep accepts, by id.
func Sorted(nodes map[string]*api.Node, keep func(*api.Node) bool) []*api.Node {
	kept := slices.DeleteFunc(slices.Collect(maps.Values(nodes)), func(n *api.Node) bool { return !keep(n) })
	slices.SortFunc(kept, func(a, b *api.Node) int { return strings.Compare(a.ID, b.ID) })
	return kept
}

// Unfinished returns the unfinished nodes that keep accepts, by id.
func (t *Tree) Unfinished(keep func(*api.Node) bool) []*api.Node {
	return Sorted(t.copies, func(n *api.Node) bool { return !n.Finished() && keep(n) })
}

// Stored returns the nodes as a status holds them. If none has changed, that is the map which the tree was made from.
func (t *Tree) Stored() (nodes map[string]api.Node, changed bool) {
	nodes = t.stored
	var before api.Node
	for id, node := range t.copies {
		if before = t.stored[id]; reflect.DeepEqual(&before, node) {
			continue
		}
		if !changed {
			if nodes, changed = maps.Clone(nodes), true; nodes == nil {
				nodes = map[string]api.Node{}
			}
		}
		nodes[id] = *node
	}
	return nodes, changed
}

// Close returns the index of what Stored has returned, or nil if the nodes have not been summarized. The tree is of no further use.
func (t *Tree) Close(stored map[string]api.Node) *Index {
	if t.recounted == nil {
		return nil
	}
	x := t.index
	x.nodes, x.open = stored, x.open[:0]
	maps.Copy(x.tallies, t.recounted)
	for id, node := range t.copies {
		if !node.Finished() || node.Daemoned {
			x.open = append(x.open, id)
		} else {
			delete(x.bookmarks, id)
		}
		if node.Phase.Unsuccessful() {
			x.failed[id] = true
		}
	}
	return x
}
