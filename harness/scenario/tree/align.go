package tree

import (
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// Difference is a way in which a node departs from an expected tree.
type Difference string

// The differences.
const (
	Missing       Difference = "missing"
	Extra         Difference = "extra"
	WrongParent   Difference = "wrong parent"
	WrongType     Difference = "wrong type"
	WrongPhase    Difference = "wrong phase"
	WrongExitCode Difference = "wrong exit code"
)

// Row is a line of an expected tree beside the line of the same node in the same place. Either may be nil.
type Row struct {
	Expected, Actual *Line
	Differences      []Difference
}

// Align sets the tree and a Workflow's nodes side by side. Each side, read
// alone, is the whole of its tree, and the differences are those of Compare.
func (t Tree) Align(workflow *replay.Workflow) []Row { return t.align(t.compare(workflow)) }

func (t Tree) align(c *comparison) []Row {
	a := alignment{comparison: c, below: map[*Line][]*Line{}, drawn: map[*replay.Node]bool{}}
	for _, line := range t {
		a.below[line.Parent] = append(a.below[line.Parent], line)
	}
	all := sorted(slices.Collect(maps.Values(c.workflow.Nodes)))
	roots := slices.DeleteFunc(slices.Clone(all), func(node *replay.Node) bool { return len(a.parents[node]) > 0 })
	a.addSiblings(a.below[nil], roots, place{})
	// Only a cycle leaves anything over.
	for _, node := range all {
		if !a.drawn[node] {
			a.add(nil, node, place{})
		}
	}
	return a.rows
}

type alignment struct {
	*comparison
	below map[*Line][]*Line
	drawn map[*replay.Node]bool
	rows  []Row
}

// place is the parent of a line on the actual side.
type place struct {
	node *replay.Node
	line *Line
}

// addSiblings follows the expected order, and puts the nodes that have no line last.
func (a *alignment) addSiblings(lines []*Line, nodes []*replay.Node, parent place) {
	for _, line := range lines {
		var partner *replay.Node
		if i := slices.Index(nodes, a.nodes[line]); i >= 0 {
			partner = nodes[i]
			nodes = slices.Delete(nodes, i, i+1)
		}
		a.add(line, partner, parent)
	}
	for _, node := range nodes {
		a.add(nil, node, parent)
	}
}

func (a *alignment) add(expected *Line, node *replay.Node, parent place) {
	row := Row{Expected: expected}
	var children []*replay.Node
	if node != nil {
		row.Actual = &Line{Address: a.labels[node], Parent: parent.line, Again: a.drawn[node] || a.describedElsewhere(expected, node)}
		if !row.Actual.Again {
			a.drawn[node], children = true, sorted(childrenOf(a.workflow, node))
			row.Actual.describe(node)
		}
	}
	for _, d := range a.differences {
		extraNode := d.kind == Extra && d.child == node && !row.Actual.Again
		extraParent := d.kind == WrongParent && d.line == nil && d.edge == edge{parent.node, node}
		if extraNode || extraParent || expected != nil && d.line == expected {
			row.Differences = append(row.Differences, d.kind)
		}
	}
	a.rows = append(a.rows, row)
	var lines []*Line
	if expected != nil {
		lines = a.below[expected]
	}
	a.addSiblings(lines, children, place{node, row.Actual})
}

// describedElsewhere keeps a node of several parents level with its description, if a later row will pair the two.
func (a *alignment) describedElsewhere(expected *Line, node *replay.Node) bool {
	if expected == nil || !expected.Again {
		return false
	}
	for line, described := range a.nodes {
		if described == node && !line.Again {
			return a.inPlace(line)
		}
	}
	return false
}

// inPlace reports whether the nodes of a line and of its ancestors are related as the lines are.
func (a *alignment) inPlace(line *Line) bool {
	parents := a.parents[a.nodes[line]]
	if line.Parent == nil {
		return len(parents) == 0
	}
	return slices.Contains(parents, a.nodes[line.Parent]) && a.inPlace(line.Parent)
}
