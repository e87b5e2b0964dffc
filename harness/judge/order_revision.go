package judge

import (
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// inOneRevision orders two things that one revision showed, by cause and effect.
func inOneRevision(first, second occurrence) standing {
	switch {
	// A mark may be another name for the event beside it.
	case first.point.IsMark() || second.point.IsMark(), precedes(first, second):
		return inOrder
	case precedes(second, first):
		return reversed
	}
	return together
}

// lives lists the events of a pod, and those of a Workflow, in the only order that they can have.
var lives = [][]string{
	{"created", "started", "exited", "ended"}, {"created", "podDeleted"},
	{"submitted", "began", "completed", "deleted"}, {"submitted", "finished", "completed", "deleted"},
}

// precedes reports that of two events in one revision, a had to come first.
func precedes(a, b occurrence) bool {
	for _, life := range lives {
		if i := slices.Index(life, a.point.Name); i >= 0 && i < slices.Index(life, b.point.Name) {
			return true
		}
	}
	switch {
	case !a.is("began", "finished") || !b.is("began", "finished"):
		return false
	case a.node == b.node:
		return a.is("began") && b.is("finished")
	case replay.Within(b.node.Name, a.node.Name):
		return a.is("began")
	case replay.Within(a.node.Name, b.node.Name):
		return b.is("finished")
	case a.is("finished") && b.is("began") && a.node.Began.Sequence < a.Sequence:
		// An engine learns what has ended, and then decides what to begin.
		return true
	}
	return leadsTo(a.workflow, a.node, b.node, map[*replay.Node]bool{})
}

// leadsTo reports that a node is a child of another, at any remove.
func leadsTo(workflow *replay.Workflow, from, to *replay.Node, tried map[*replay.Node]bool) bool {
	if from == nil || tried[from] {
		return false
	}
	tried[from] = true
	return from == to || slices.ContainsFunc(from.Children, func(id string) bool { return leadsTo(workflow, workflow.Nodes[id], to, tried) })
}
