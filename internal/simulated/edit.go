package simulated

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/wfconform/wfconform/harness/runner"
)

// RemovePod deletes a pod gracefully, which is also what the eviction API does.
func (s *Stage) RemovePod(_ context.Context, name, uid string, how runner.Removal) error {
	if how == runner.ForceDelete {
		return errors.New("the simulated cluster cannot delete a pod without grace")
	}
	return s.World.DeletePod(name, types.UID(uid))
}

// DeleteWorkflow deletes a Workflow, and its pods follow.
func (s *Stage) DeleteWorkflow(_ context.Context, name string) error {
	_, err := s.World.Act("delete", name, nil)
	return err
}

// Patch is beyond the simulated cluster.
func (s *Stage) Patch(context.Context, *unstructured.Unstructured, map[string]any) error {
	return errors.New("the simulated cluster cannot patch an object")
}
