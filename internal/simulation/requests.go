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
	return s.World.Patch(object.GetKind(), object.GetName(), encoded)
}

// Create stores an object.
func (s *Stage) Create(_ context.Context, object *unstructured.Unstructured) error {
	encoded, err := json.Marshal(object.Object)
	if err == nil {
		_, err = s.World.Create(encoded)
	}
	return err
}

// ResourceVersion is that of a stored Workflow, or "".
func (s *Stage) ResourceVersion(_ context.Context, workflow string) (string, error) {
	if wf := s.World.Workflow(workflow); wf != nil {
		return wf.ResourceVersion, nil
	}
	return "", nil
}

// Exec runs a command in the virtual shell.
func (s *Stage) Exec(_ context.Context, pod, container string, command []string) error {
	_, err := s.World.Exec(pod, container, command)
	return err
}

// Log returns what a container has written.
func (s *Stage) Log(_ context.Context, pod, container string) ([]byte, error) {
	text, err := s.World.Logs(pod, container)
	return []byte(text), err
}
