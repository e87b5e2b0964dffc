package action

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// reset works out which nodes a retry removes and which it reopens.
type reset struct {
	wf *api.Workflow
	// inside lists, by name, the nodes that each node encloses directly.
	inside map[string][]api.Node
	// variableLoops names the steps whose items may change with the parameters.
	variableLoops map[string]bool
	// selected are the nodes that run again whatever their phase, and enclosing those around them, both by name.
	selected, enclosing map[string]bool
	// judgesSkipsAfresh removes the skipped steps of whatever is reopened, unless work after them succeeded.
	judgesSkipsAfresh bool
	// forgetsKeys takes the cache key from whatever is reopened, since it may stand for the old parameters.
	forgetsKeys       bool
	removed, reopened map[string]bool
}

func newReset(wf *api.Workflow, parameters map[string]string) *reset {
	r := &reset{
		wf: wf, inside: map[string][]api.Node{}, selected: map[string]bool{}, enclosing: map[string]bool{},
		removed: map[string]bool{}, reopened: map[string]bool{},
	}
	if len(parameters) > 0 {
		r.variableLoops = variableLoops(wf)
		r.forgetsKeys = true
	}
	for _, node := range wf.Status.Nodes {
		if owner, ok := r.owner(node.Name); ok {
			r.inside[owner] = append(r.inside[owner], node)
		}
	}
	return r
}

// owner finds the node that encloses the named one: the one with the longest name that it extends.
func (r *reset) owner(name string) (string, bool) {
	for i := len(name) - 1; i > 0; i-- {
		if !strings.ContainsRune(".[(", rune(name[i])) {
			continue
		}
		if node, ok := r.wf.Status.Nodes[api.NodeID(r.wf.Name, name[:i])]; ok && node.Name == name[:i] {
			return node.Name, true
		}
	}
	return "", false
}

// following returns the nodes that ran after the given one and outside it, within its boundary.
func (r *reset) following(node api.Node) []api.Node {
	var found []api.Node
	seen := map[string]bool{}
	for queue := slices.Clone(node.Children); len(queue) > 0; queue = queue[1:] {
		next, ok := r.wf.Status.Nodes[queue[0]]
		if !ok || seen[next.ID] {
			continue
		}
		seen[next.ID] = true
		queue = append(queue, next.Children...)
		if next.BoundaryID == node.BoundaryID && !encloses(node, next) {
			found = append(found, next)
		}
	}
	return found
}

func encloses(outer, inner api.Node) bool {
	suffix, ok := strings.CutPrefix(inner.Name, outer.Name)
	return ok && suffix != "" && strings.ContainsRune(".[(", rune(suffix[0]))
}

func (r *reset) isRedone(node api.Node) bool { return r.removed[node.ID] || r.reopened[node.ID] }

func (r *reset) remove(node api.Node) {
	if r.removed[node.ID] {
		return
	}
	r.removed[node.ID] = true
	for _, inner := range r.inside[node.Name] {
		r.remove(inner)
	}
}

// apply edits the nodes as planned, and returns the pods of those removed.
func (r *reset) apply(now metav1.Time) []string {
	var pods []string
	nodes := r.wf.Status.Nodes
	for id, node := range nodes {
		if r.removed[id] {
			if node.Type.HasPod() {
				pods = append(pods, api.PodName(r.wf, &node))
			}
			delete(nodes, id)
			continue
		}
		if r.reopened[id] {
			node.Phase, node.Message, node.StartedAt, node.FinishedAt = api.Running, "", now, metav1.Time{}
			node.Inputs, node.Outputs, node.OutboundNodes = nil, nil, nil
			if r.forgetsKeys {
				node.Memoization = nil
			}
		}
		node.Children, node.OutboundNodes = r.kept(node.Children), r.kept(node.OutboundNodes)
		nodes[id] = node
	}
	slices.Sort(pods)
	return pods
}

func (r *reset) kept(ids []string) []string {
	var kept []string
	for _, id := range ids {
		if !r.removed[id] {
			kept = append(kept, id)
		}
	}
	return kept
}
