package store

import (
	"encoding/json"
	"errors"
	"reflect"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// mergePatch returns the patch from old, as it was read, to edited, as it is to be written, on condition of old's resourceVersion.
// A patch, unlike an update, keeps the fields that the engine's types lack.
func mergePatch(old, edited *api.Workflow) ([]byte, error) {
	before, after := *old, *edited
	before.ResourceVersion, after.ResourceVersion = "", old.ResourceVersion
	before.ManagedFields, after.ManagedFields = nil, nil
	if reflect.DeepEqual(before.Spec, after.Spec) {
		before.Spec, after.Spec = nil, nil
	}
	if len(old.Status.CompressedNodes) > 0 {
		before.Status.Nodes = nil // the API server has no such field
	}
	before.Status.Nodes, after.Status.Nodes = changedNodes(before.Status.Nodes, after.Status.Nodes)
	from, fromErr := json.Marshal(&before)
	to, toErr := json.Marshal(&after)
	if err := errors.Join(fromErr, toErr); err != nil {
		return nil, err
	}
	return jsonpatch.CreateMergePatch(from, to)
}

// changedNodes leaves out all unchanged nodes but one, which keeps an empty side from reading as "remove every node".
func changedNodes(old, edited map[string]api.Node) (before, after map[string]api.Node) {
	before, after = map[string]api.Node{}, map[string]api.Node{}
	anchored := false
	for id, node := range old {
		next, kept := edited[id]
		same := kept && reflect.DeepEqual(&node, &next)
		if same && anchored {
			continue
		}
		if before[id], anchored = node, anchored || same; kept {
			after[id] = next
		}
	}
	for id, node := range edited {
		if _, existed := old[id]; !existed {
			after[id] = node
		}
	}
	return before, after
}
