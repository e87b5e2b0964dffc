package core

import (
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
)

func (p *pass) node(name string) *api.Node { return p.nodes[api.NodeID(p.wf.Name, name)] }

func finished(node *api.Node) bool { return node != nil && node.Phase.Finished() }

// add creates the node of a call, under the call's parents.
func (p *pass) add(c *call, nodeType api.NodeType, phase api.Phase) *api.Node {
	node := &api.Node{
		ID: api.NodeID(p.wf.Name, c.name), Name: c.name, DisplayName: c.name, Type: nodeType, Phase: phase, Flag: c.flag,
		TemplateName: c.step.Template, TemplateRef: c.step.TemplateRef, TemplateScope: string(c.library), StartedAt: p.stamp(),
	}
	if c.boundary != nil {
		node.BoundaryID, node.DisplayName = c.boundary.ID, displayName(c.boundary.Name, c.name)
	}
	p.nodes[node.ID], p.moved, p.active = node, true, nil
	if c.parents != nil {
		for _, parent := range c.parents() {
			link(parent, node)
		}
	}
	return node
}

// link makes the newest node a child of parent, once.
func link(parent, node *api.Node) {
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

func under(parents ...*api.Node) func() []*api.Node { return func() []*api.Node { return parents } }

// finish gives a node its final phase. A finished node never changes phase again.
func (p *pass) finish(node *api.Node, phase api.Phase, message string) *api.Node {
	if node.Phase.Finished() {
		return node
	}
	node.Phase, node.Message, node.FinishedAt, p.moved = phase, message, p.stamp(), true
	node.Daemoned, node.Lock, p.active = false, api.NodeLock{}, nil
	p.release(node)
	switch node.Type {
	case api.NodePod:
		p.endContainers(node)
	case api.NodeSteps, api.NodeDAG:
		p.endDaemons(node)
	}
	return node
}

// skip gives a call a finished node in place of running it.
func (p *pass) skip(c *call, phase api.Phase, message string) *api.Node {
	return p.finish(p.add(c, api.NodeSkipped, api.Pending), phase, message)
}

// abandon finishes a node and fails whatever is still going on inside it. The node's own hooks go on.
func (p *pass) abandon(node *api.Node, phase api.Phase, message string) *api.Node {
	// These enclose nothing, and they can fail by the thousand: a search for each would take minutes.
	if node.Type == api.NodeSkipped || node.Type == api.NodePod {
		return p.finish(node, phase, message)
	}
	p.endDaemons(node)
	for _, inner := range p.nodes {
		if isInside(inner, node) {
			p.finish(inner, api.Failed, message)
		}
	}
	return p.finish(node, phase, message)
}

// isInside reports whether inner is part of outer's work, which its hooks are not.
func isInside(inner, outer *api.Node) bool {
	rest, ok := strings.CutPrefix(inner.Name, outer.Name)
	return ok && strings.IndexAny(rest, ".[(") == 0 && !isHookSuffix(rest)
}

// sortedNodes returns the nodes that keep accepts, by id.
func (p *pass) sortedNodes(keep func(*api.Node) bool) []*api.Node {
	nodes := slices.DeleteFunc(slices.Collect(maps.Values(p.nodes)), func(n *api.Node) bool { return !keep(n) })
	slices.SortFunc(nodes, func(a, b *api.Node) int { return strings.Compare(a.ID, b.ID) })
	return nodes
}

// lookUp returns the nodes with the given ids, passing over any that an edit has removed.
func (p *pass) lookUp(ids []string) []*api.Node {
	nodes := make([]*api.Node, 0, len(ids))
	for _, id := range ids {
		if node := p.nodes[id]; node != nil {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// outbound returns the nodes under which whatever runs after the given ones hangs.
func (p *pass) outbound(nodes ...*api.Node) []*api.Node {
	var ends []*api.Node
	for _, node := range nodes {
		var inner []*api.Node
		switch node.Type {
		case api.NodePod:
			_, inner = p.containers(node)
		case api.NodeRetry:
			inner = p.lookUp(node.Children[max(len(node.Children)-1, 0):])
		case api.NodeTaskGroup:
			inner = p.outbound(p.members(node)...)
		case api.NodeSteps, api.NodeDAG:
			inner = p.outbound(p.lookUp(node.OutboundNodes)...)
		}
		if len(inner) == 0 {
			inner = []*api.Node{node}
		}
		ends = append(ends, inner...)
	}
	return ends
}

// members returns a group's steps or a Retry node's attempts. It goes by name, because hooks are children too.
func (p *pass) members(node *api.Node) []*api.Node {
	prefix := node.Name + "("
	if node.Type == api.NodeStepGroup {
		prefix = node.Name + "."
	}
	return slices.DeleteFunc(p.lookUp(node.Children), func(child *api.Node) bool { return !strings.HasPrefix(child.Name, prefix) })
}

func ids(nodes []*api.Node) []string {
	var list []string
	for _, node := range nodes {
		list = append(list, node.ID)
	}
	return list
}
