package simulation

import (
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/play"
)

// RemovePod deletes a pod. The eviction API does so gracefully.
func (s *Stage) RemovePod(_ context.Context, name, uid string, how play.Removal) error {
	if how == play.ForceDelete {
		return s.World.ForceDeletePod(name, types.UID(uid))
	}
	return s.World.DeletePod(name, types.UID(uid))
}

// DeleteWorkflow deletes a Workflow, and its pods follow.
func (s *Stage) DeleteWorkflow(_ context.Context, name string) error {
	_, err := s.World.Act("delete", name, world.ActionOptions{})
	return err
}

// Patch merge-patches a stored object.
func (s *Stage) Patch(_ context.Context, object *unstructured.Unstructured, merge map[string]any) error {
	encoded, err := json.Marshal(merge)
	if err != nil {
		return fmt.Errorf("encoding the patch: %w", err)
	}
	if err = s.World.Patch(object.GetKind(), object.GetName(), encoded); err == nil {
		s.showWrite(object, merge)
	}
	return err
}
