package tree

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// IsInside reports whether inner is part of outer's work, which its hooks are not.
func IsInside(inner, outer *api.Node) bool {
	rest, ok := strings.CutPrefix(inner.Name, outer.Name)
	return ok && strings.IndexAny(rest, ".[(") == 0 && !strings.HasPrefix(rest, api.HookInfix) && !strings.HasPrefix(rest, api.ExitSuffix)
}

// lookUp returns the nodes with the given ids, passing over any that an edit has removed.
func (t *Tree) lookUp(ids []string) []*api.Node {
	nodes := make([]*api.Node, 0, len(ids))
	for _, id := range ids {
		if node := t.Node(id); node != nil {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// Outbound returns the nodes under which whatever runs after the given ones hangs.
func (t *Tree) Outbound(nodes ...*api.Node) []*api.Node {
	var ends []*api.Node
	for _, node := range nodes {
		var inner []*api.Node
		switch node.Type {
		case api.NodePod:
			_, inner = t.Containers(node)
		case api.NodeRetry:
			inner = t.lookUp(node.Children[max(len(node.Children)-1, 0):])
		case api.NodeTaskGroup:
			inner = t.Outbound(t.Members(node)...)
		case api.NodeSteps, api.NodeDAG:
			inner = t.Outbound(t.lookUp(node.OutboundNodes)...)
		}
		if len(inner) == 0 {
			inner = []*api.Node{node}
		}
		ends = append(ends, inner...)
	}
	return ends
}

// Members returns a group's steps or a Retry node's attempts. It goes by name, because hooks are children too.
func (t *Tree) Members(node *api.Node) []*api.Node {
	prefix := node.Name + "("
	if node.Type == api.NodeStepGroup {
		prefix = node.Name + "."
	}
	return slices.DeleteFunc(t.lookUp(node.Children), func(child *api.Node) bool { return !strings.HasPrefix(child.Name, prefix) })
}

// Containers returns the Container nodes of a Pod node, and the last among them.
func (t *Tree) Containers(pod *api.Node) (all, last []*api.Node) {
	seen := map[string]bool{}
	var visit func(*api.Node)
	visit = func(parent *api.Node) {
		isLast := parent != pod
		for _, child := range t.lookUp(parent.Children) {
			if child.Type != api.NodeContainer || child.BoundaryID != pod.ID {
				continue
			}
			if isLast = false; !seen[child.ID] {
				seen[child.ID], all = true, append(all, child)
				visit(child)
			}
		}
		if isLast {
			last = append(last, parent)
		}
	}
	visit(pod)
	return all, last
}

// IDs lists the ids of nodes.
func IDs(nodes []*api.Node) []string {
	var list []string
	for _, node := range nodes {
		list = append(list, node.ID)
	}
	return list
}

// IsInWorkflowHook reports whether a node is a hook or the exit handler of the workflow itself, or lies inside one.
func (t *Tree) IsInWorkflowHook(node *api.Node) bool {
	for t.Node(node.BoundaryID) != nil {
		node = t.Node(node.BoundaryID)
	}
	return node.Flag.Hooked
}
