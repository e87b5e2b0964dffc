package tree

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// Compare lists how a Workflow's nodes differ from the tree, in sentences. The
// order of children does not count.
func (t Tree) Compare(workflow *replay.Workflow) []string {
	var sentences []string
	for _, difference := range t.compare(workflow).differences {
		sentences = append(sentences, difference.text)
	}
	return sentences
}

func (t Tree) compare(workflow *replay.Workflow) *comparison {
	c := &comparison{
		workflow: workflow, labels: labels(workflow), parents: parentsOf(workflow),
		named: map[string][]*replay.Node{}, nodes: map[*Line]*replay.Node{}, claimed: map[*replay.Node]bool{}, edges: map[edge]bool{},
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
	return c
}

type edge struct{ parent, child *replay.Node }

type comparison struct {
	workflow *replay.Workflow
	labels   map[*replay.Node]string
	parents  map[*replay.Node][]*replay.Node
	named    map[string][]*replay.Node

	nodes       map[*Line]*replay.Node
	claimed     map[*replay.Node]bool
	edges       map[edge]bool
	differences []difference
}

// difference is about a line of the expected tree or, where line is nil, about a node that is extra or has an extra parent.
type difference struct {
	kind Difference
	line *Line
	edge
	text string
}

func (c *comparison) differ(kind Difference, line *Line, format string, args ...any) {
	c.differences = append(c.differences, difference{kind: kind, line: line, text: fmt.Sprintf(format, args...)})
}

func (c *comparison) extra(kind Difference, at edge, format string, args ...any) {
	c.differences = append(c.differences, difference{kind: kind, edge: at, text: fmt.Sprintf(format, args...)})
}

func (c *comparison) match(line *Line) {
	parent := c.nodes[line.Parent]
	node := c.find(line, parent)
	if node == nil {
		c.differ(Missing, line, "%s is missing", line.Address)
		return
	}
	c.nodes[line] = node
	c.edges[edge{parent, node}] = true
	if parent != nil && !slices.Contains(c.parents[node], parent) {
		c.differ(WrongParent, line, "%s is not a child of %s", line.Address, line.Parent.Address)
	}
	if !line.Again {
		c.claimed[node] = true
		c.compareNode(line, node)
	}
}

// find prefers, among the nodes that an address names, a child of the right parent.
func (c *comparison) find(line *Line, parent *replay.Node) *replay.Node {
	var elsewhere *replay.Node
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

func (c *comparison) compareNode(line *Line, node *replay.Node) {
	if node.Type != line.Type {
		c.differ(WrongType, line, "%s has type %s, not %s", line.Address, node.Type, line.Type)
	}
	if !slices.Contains(line.Phases, string(node.Phase)) {
		c.differ(WrongPhase, line, "%s is %s, not %s", line.Address, node.Phase, strings.Join(line.Phases, " or "))
		return
	}
	switch code, want := node.Outputs.ExitCode, strings.Join(line.ExitCodes, " or "); {
	case want == "":
	case code == nil:
		c.differ(WrongExitCode, line, "%s has no exit code, and should have %s", line.Address, want)
	case !slices.Contains(line.ExitCodes, *code):
		c.differ(WrongExitCode, line, "%s exited with %s, not %s", line.Address, *code, want)
	}
}

func (c *comparison) reportExtras(node *replay.Node) {
	if !c.claimed[node] {
		c.extra(Extra, edge{child: node}, "%s (%s, %s) should not exist", c.labels[node], node.Type, node.Phase)
		return
	}
	for _, parent := range sorted(c.parents[node]) {
		if c.claimed[parent] && !c.edges[edge{parent, node}] {
			c.extra(WrongParent, edge{parent, node}, "%s should not be a child of %s", c.labels[node], c.labels[parent])
		}
	}
}
