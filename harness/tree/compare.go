package tree

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// Compare lists how a Workflow's nodes differ from the tree, in sentences. The
// order of children does not count.
func (t Tree) Compare(workflow *history.Workflow) []string {
	c := comparison{
		workflow: workflow, labels: labels(workflow), parents: parentsOf(workflow),
		named: map[string][]*history.Node{}, nodes: map[*Line]*history.Node{}, claimed: map[*history.Node]bool{}, edges: map[edge]bool{},
	}
	all := sorted(slices.Collect(maps.Values(workflow.Nodes)))
	for _, node := range all {
		for _, address := range addressesOf(workflow.Path(node.Name)) {
			c.named[address] = append(c.named[address], node)
		}
	}
	for _, line := range t {
		c.match(line)
	}
	for _, node := range all {
		c.reportExtras(node)
	}
	return c.differences
}

type edge struct{ parent, child *history.Node }

type comparison struct {
	workflow *history.Workflow
	labels   map[*history.Node]string
	parents  map[*history.Node][]*history.Node
	named    map[string][]*history.Node

	nodes       map[*Line]*history.Node
	claimed     map[*history.Node]bool
	edges       map[edge]bool
	differences []string
}

func (c *comparison) differ(format string, args ...any) {
	c.differences = append(c.differences, fmt.Sprintf(format, args...))
}

func (c *comparison) match(line *Line) {
	parent := c.nodes[line.Parent]
	node := c.find(line, parent)
	if node == nil {
		c.differ("%s is missing", line.Address)
		return
	}
	c.nodes[line] = node
	c.edges[edge{parent, node}] = true
	if parent != nil && !slices.Contains(c.parents[node], parent) {
		c.differ("%s is not a child of %s", line.Address, line.Parent.Address)
	}
	if !line.Again {
		c.claimed[node] = true
		c.compareNode(line, node)
	}
}

// find prefers, among the nodes that an address names, a child of the right parent.
func (c *comparison) find(line *Line, parent *history.Node) *history.Node {
	var elsewhere *history.Node
	for _, node := range c.named[line.Address] {
		switch {
		case c.claimed[node] && !line.Again:
		case slices.Contains(c.parents[node], parent):
			return node
		case elsewhere == nil:
			elsewhere = node
		}
	}
	return elsewhere
}

func (c *comparison) compareNode(line *Line, node *history.Node) {
	if node.Type != line.Type {
		c.differ("%s has type %s, not %s", line.Address, node.Type, line.Type)
	}
	if !slices.Contains(line.Phases, string(node.Phase)) {
		c.differ("%s is %s, not %s", line.Address, node.Phase, strings.Join(line.Phases, " or "))
		return
	}
	switch code, want := node.Outputs.ExitCode, strings.Join(line.ExitCodes, " or "); {
	case want == "":
	case code == nil:
		c.differ("%s has no exit code, and should have %s", line.Address, want)
	case !slices.Contains(line.ExitCodes, *code):
		c.differ("%s exited with %s, not %s", line.Address, *code, want)
	}
}

func (c *comparison) reportExtras(node *history.Node) {
	if !c.claimed[node] {
		c.differ("%s (%s, %s) should not exist", c.labels[node], node.Type, node.Phase)
		return
	}
	for _, parent := range sorted(c.parents[node]) {
		if c.claimed[parent] && !c.edges[edge{parent, node}] {
			c.differ("%s should not be a child of %s", c.labels[node], c.labels[parent])
		}
	}
}
