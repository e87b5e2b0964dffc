package perturb

import (
	"slices"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// tree changes each cell of each line, gives the line another parent, and leaves it out.
func (p part) tree(place **scenario.Tree) {
	if *place == nil {
		return
	}
	lines := (*place).Tree
	edit := func(kind string, line *tree.Line, change func(*tree.Line)) {
		old := *line
		change(line)
		try(p, "tree: "+kind, place, &scenario.Tree{Tree: below(lines, nil)})
		*line = old
	}
	for _, line := range lines {
		edit("address", line, func(l *tree.Line) { l.Address += typo })
		if parent, found := otherParent(lines, line); found {
			edit("parent", line, func(l *tree.Line) { l.Parent = parent })
		}
		if len(below(lines, line)) == 0 && len(lines) > 1 {
			edit("line left out", line, func(l *tree.Line) { l.Parent = &tree.Line{} })
		}
		if line.Again {
			continue
		}
		edit("type", line, func(l *tree.Line) { l.Type = map[bool]string{true: "Retry", false: "Pod"}[l.Type == "Pod"] })
		edit("phase", line, func(l *tree.Line) { l.Phases = []string{otherPhase(l.Phases...)} })
		if len(line.ExitCodes) > 0 {
			edit("exit code", line, func(l *tree.Line) { l.ExitCodes = []string{"254"} })
		}
	}
	extra := &tree.Line{Address: "extra", Type: "Pod", Phases: []string{"Succeeded"}}
	try(p, "tree: line added", place, &scenario.Tree{Tree: append(slices.Clone(lines), extra)})
}

// below lists what hangs from a line, or from nil the whole tree, in the order of the notation.
func below(lines tree.Tree, parent *tree.Line) tree.Tree {
	var found tree.Tree
	for _, line := range lines {
		if line.Parent == parent {
			found = append(append(found, line), below(lines, line)...)
		}
	}
	return found
}

// otherParent picks the last line that is no parent of the node, and does not hang from it. A node that has none becomes a root.
func otherParent(lines tree.Tree, line *tree.Line) (*tree.Line, bool) {
	own := below(lines, line)
	for _, other := range slices.Backward(lines) {
		isParent := slices.ContainsFunc(lines, func(l *tree.Line) bool { return l.Parent == other && l.Address == line.Address })
		if !other.Again && !isParent && other.Address != line.Address && !slices.Contains(own, other) {
			return other, true
		}
	}
	return nil, line.Parent != nil && !line.Again
}
