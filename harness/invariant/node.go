package invariant

import (
	"hash/fnv"
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
)

func pathOf(r *replay.Revision, change replay.NodeChange) string {
	return r.Workflow.Path(change.Node().Name)
}

func pathsOf(workflow *replay.Workflow, wanted func(*replay.Node) bool) []string {
	var paths []string
	for _, node := range workflow.Nodes {
		if wanted(node) {
			paths = append(paths, workflow.Path(node.Name))
		}
	}
	slices.Sort(paths)
	return paths
}

func gainedChildren(change replay.NodeChange) bool {
	return change.After != nil && (change.Before == nil || !slices.Equal(change.Before.Children, change.After.Children))
}

func nameHash(nodeName string) uint32 {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(nodeName))
	return hash.Sum32()
}

// attempt is a child of a Retry node that is named as one.
type attempt struct {
	*replay.Node
	number int
}

// attemptsOf lists a Retry node's attempts by number. Any other node has none.
func attemptsOf(workflow *replay.Workflow, retry *replay.Node) []attempt {
	if retry == nil || retry.Type != replay.TypeRetry {
		return nil
	}
	var attempts []attempt
	for _, id := range retry.Children {
		if child := workflow.Nodes[id]; child != nil {
			if number, isAttempt := child.AttemptOf(retry); isAttempt {
				attempts = append(attempts, attempt{child, number})
			}
		}
	}
	slices.SortFunc(attempts, func(a, b attempt) int { return a.number - b.number })
	return attempts
}
