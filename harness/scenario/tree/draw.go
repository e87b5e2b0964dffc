package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// String draws the tree with its columns aligned. A tabwriter would take a tab or a form feed in a loop's item for its own.
func (t Tree) String() string {
	var widths [3]int
	rows := make([][4]string, len(t))
	for i, line := range t {
		rows[i] = line.cells()
		for column := range widths {
			widths[column] = max(widths[column], utf8.RuneCountInString(rows[i][column]))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		padded := fmt.Sprintf("%-*s  %-*s  %-*s  %s", widths[0], row[0], widths[1], row[1], widths[2], row[2], row[3])
		text.WriteString(strings.TrimRight(padded, " ") + "\n")
	}
	return text.String()
}

func (l *Line) cells() [4]string {
	start, exit := strings.Repeat("  ", l.Depth()), ""
	if l.Again {
		start += "^"
	}
	if len(l.ExitCodes) > 0 {
		exit = "exit=" + strings.Join(l.ExitCodes, "|")
	}
	return [4]string{start + l.Address, l.Type, strings.Join(l.Phases, "|"), exit}
}

// Depth is the number of the line's ancestors.
func (l *Line) Depth() int {
	if l.Parent == nil {
		return 0
	}
	return l.Parent.Depth() + 1
}

// Of describes a Workflow's nodes in the notation. Children are sorted by name,
// so that equal trees read the same whatever order the engine listed them in.
func Of(workflow *replay.Workflow) Tree {
	var tree Tree
	for _, row := range Tree(nil).align(&comparison{workflow: workflow, labels: labels(workflow), parents: parentsOf(workflow)}) {
		tree = append(tree, row.Actual)
	}
	return tree
}

func (l *Line) describe(node *replay.Node) {
	l.Type, l.Phases = node.Type, []string{string(node.Phase)}
	if code := node.Outputs.ExitCode; code != nil && node.Type != replay.TypeRetry {
		l.ExitCodes = []string{*code}
	}
}

func sorted(nodes []*replay.Node) []*replay.Node {
	slices.SortFunc(nodes, func(a, b *replay.Node) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Key, b.Key)) })
	return nodes
}

func childrenOf(workflow *replay.Workflow, node *replay.Node) []*replay.Node {
	var children []*replay.Node
	for _, id := range node.Children {
		if child := workflow.Nodes[id]; child != nil {
			children = append(children, child)
		}
	}
	return children
}

func parentsOf(workflow *replay.Workflow) map[*replay.Node][]*replay.Node {
	parents := map[*replay.Node][]*replay.Node{}
	for _, node := range workflow.Nodes {
		for _, child := range childrenOf(workflow, node) {
			parents[child] = append(parents[child], node)
		}
	}
	return parents
}

// labels gives each node the shortest address that names it alone.
func labels(workflow *replay.Workflow) map[*replay.Node]string {
	uses := map[string]int{}
	for _, node := range workflow.Nodes {
		for _, address := range addressesOf(workflow.Path(node.Name)) {
			uses[address]++
		}
	}
	labels := map[*replay.Node]string{}
	for _, node := range workflow.Nodes {
		for _, address := range addressesOf(workflow.Path(node.Name)) {
			// A hook reads best with the name of its subject.
			bareHook := strings.HasPrefix(address, "hooks.") || strings.HasPrefix(address, "onExit")
			if labels[node] = address; uses[address] == 1 && !bareHook {
				break
			}
		}
	}
	return labels
}

// addressesOf lists the addresses of a path, shortest first.
func addressesOf(path string) []string {
	var addresses []string
	depth := 0
	for i := len(path) - 1; i > 0; i-- {
		switch path[i] {
		case ')':
			depth++
		case '(':
			depth--
		}
		if depth == 0 && replay.Addresses(path[i:], path) {
			addresses = append(addresses, path[i:])
		}
	}
	return append(addresses, path)
}
