package invariant

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// nodesAreReachable holds that every node has a parent. It relies on children only growing: a new node's parent changed with it.
func nodesAreReachable(_ *replay.State, r *replay.Revision) string {
	w, listed := r.Workflow, map[string]bool{}
	for _, change := range r.Nodes {
		for _, id := range change.Node().Children {
			listed[id] = true
		}
	}
	for _, change := range r.Nodes {
		node := change.Node()
		if change.Before != nil || listed[node.Key] || node.Name == w.Name || node.Name == w.Name+".onExit" || node.IsHook() && node.Phase == history.Error {
			continue
		}
		if len(pathsOf(w, func(parent *replay.Node) bool { return slices.Contains(parent.Children, node.Key) })) == 0 {
			return fmt.Sprintf("node %s has no parent", pathOf(r, change))
		}
	}
	return ""
}
