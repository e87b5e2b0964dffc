package invariant

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// nodesPersist holds that a node keeps its id, name, type, boundary and children.
func nodesPersist(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	before, after, path := change.Before, change.After, pathOf(r, change)
	if after == nil {
		return fmt.Sprintf("node %s disappeared", path)
	}
	children := map[string]bool{}
	for _, child := range after.Children {
		children[child] = true
	}
	switch {
	case after.ID != after.Key:
		return fmt.Sprintf("node %s has the id %q under the key %q", path, after.ID, after.Key)
	case len(children) != len(after.Children):
		return fmt.Sprintf("node %s lists a child twice", path)
	case before == nil:
		return ""
	case before.Name != after.Name || before.Type != after.Type || before.BoundaryID != after.BoundaryID:
		return fmt.Sprintf("node %s changed its name, type or boundary", path)
	case slices.ContainsFunc(before.Children, func(child string) bool { return !children[child] }):
		return fmt.Sprintf("node %s lost a child", path)
	}
	return ""
}
