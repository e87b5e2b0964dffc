package judge

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// idleCheck is the invariant that tells of a hang, with or without a step that waited in vain.
const idleCheck = "invariant/ends-when-idle"

// whereStuck names the nodes at which a hang stands, which tells one hang from another. It is "" if there are none.
func (e *evidence) whereStuck() string {
	var paths []string
	for _, workflow := range e.state.Workflows {
		if !isUnfinished(workflow) {
			continue
		}
		for _, node := range workflow.Nodes {
			if !node.Phase.Final() {
				paths = append(paths, workflow.Path(node.Name))
			}
		}
	}
	if len(paths) == 0 || harmOfStop(e.state) != Hang {
		return ""
	}
	slices.Sort(paths)
	return " (unfinished: " + strings.ReplaceAll(replay.Summarise(paths), "; ", ", ") + ")"
}
