package record

import (
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// treeOf is a workflow's tree, widened to accept what is down to timing.
func (d draft) treeOf(workflow *replay.Workflow) tree.Tree {
	lines := tree.Of(workflow)
	unfinished := []string{string(history.Pending), string(history.Running)}
	for _, line := range lines {
		// How far a node that is left behind has come depends on when the workflow ended.
		if workflow.Phase.Final() && !line.Again && slices.Contains(unfinished, line.Phases[0]) {
			line.Phases, line.ExitCodes = slices.Clone(unfinished), nil
		}
	}
	if d.seenAgain == nil || d.seenAgain.Workflow(workflow.Alias()) == nil {
		return lines
	}
	again := tree.Of(d.seenAgain.Workflow(workflow.Alias()))
	if !slices.EqualFunc(lines, again, func(a, b *tree.Line) bool { return a.Address == b.Address }) {
		return lines
	}
	for i, line := range lines {
		line.Phases = union(line.Phases, again[i].Phases)
		if line.ExitCodes == nil || again[i].ExitCodes == nil {
			line.ExitCodes = nil
		} else {
			line.ExitCodes = union(line.ExitCodes, again[i].ExitCodes)
		}
	}
	return lines
}

func union(first, second []string) []string {
	for _, word := range second {
		if !slices.Contains(first, word) {
			first = append(first, word)
		}
	}
	return first
}
