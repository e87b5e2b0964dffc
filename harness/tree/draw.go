package tree

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/wfconform/wfconform/harness/history"
)

// String draws the tree with its columns aligned.
func (t Tree) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, line := range t {
		row := strings.Repeat("  ", line.Depth())
		if line.Again {
			row += "^"
		}
		row += line.Address + "\t" + line.Type + "\t" + strings.Join(line.Phases, "|") + "\t"
		if len(line.ExitCodes) > 0 {
			row += "exit=" + strings.Join(line.ExitCodes, "|")
		}
		_, _ = table.Write([]byte(row + "\n"))
	}
	_ = table.Flush()
	rows := strings.Split(text.String(), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return strings.Join(rows, "\n")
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
func Of(workflow *history.Workflow) Tree {
	d := drawing{workflow: workflow, labels: labels(workflow), drawn: map[*history.Node]bool{}}
	nodes := sorted(slices.Collect(maps.Values(workflow.Nodes)))
	parents := parentsOf(workflow)
	for _, node := range nodes {
		if len(parents[node]) == 0 {
			d.add(node, nil)
		}
	}
	// Only a cycle leaves anything over.
	for _, node := range nodes {
		if !d.drawn[node] {
			d.add(node, nil)
		}
	}
	return d.tree
}

type drawing struct {
	workflow *history.Workflow
	labels   map[*history.Node]string
	drawn    map[*history.Node]bool
	tree     Tree
}

func (d *drawing) add(node *history.Node, parent *Line) {
	line := &Line{Address: d.labels[node], Parent: parent, Again: d.drawn[node]}
	d.tree = append(d.tree, line)
	if line.Again {
		return
	}
	d.drawn[node] = true
	line.describe(node)
	for _, child := range sorted(childrenOf(d.workflow, node)) {
		d.add(child, line)
	}
}

func (l *Line) describe(node *history.Node) {
	l.Type, l.Phases = node.Type, []string{string(node.Phase)}
	if code := node.Outputs.ExitCode; code != nil && node.Type != history.TypeRetry {
		l.ExitCodes = []string{*code}
	}
}

func sorted(nodes []*history.Node) []*history.Node {
	slices.SortFunc(nodes, func(a, b *history.Node) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Key, b.Key)) })
	return nodes
}

func childrenOf(workflow *history.Workflow, node *history.Node) []*history.Node {
	var children []*history.Node
	for _, id := range node.Children {
		if child := workflow.Nodes[id]; child != nil {
			children = append(children, child)
		}
	}
	return children
}

func parentsOf(workflow *history.Workflow) map[*history.Node][]*history.Node {
	parents := map[*history.Node][]*history.Node{}
	for _, node := range workflow.Nodes {
		for _, child := range childrenOf(workflow, node) {
			parents[child] = append(parents[child], node)
		}
	}
	return parents
}

// labels gives each node the shortest address that names it alone.
func labels(workflow *history.Workflow) map[*history.Node]string {
	uses := map[string]int{}
	for _, node := range workflow.Nodes {
		for _, address := range addressesOf(workflow.Path(node.Name)) {
			uses[address]++
		}
	}
	labels := map[*history.Node]string{}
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
		if depth == 0 && history.Addresses(path[i:], path) {
			addresses = append(addresses, path[i:])
		}
	}
	return append(addresses, path)
}
