// Package simulation is the simulated cluster: it lets the harness's runner play a
// scenario on a virtual-time world of the reference engine.
package simulation

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/play"
)

// Stage is a [play.Stage] with a world of its own.
type Stage struct {
	World   *world.World
	epoch   time.Time
	pending []world.Revision
	// others holds the objects that are neither Workflows nor Pods, and written their revisions that are yet to be shown.
	others  map[types.UID]map[string]any
	written []*play.Observation
}

// NewStage makes a world. Close the stage's World when done.
func NewStage(ctx context.Context, options world.Options) (*Stage, error) {
	s, observer := &Stage{others: map[types.UID]map[string]any{}}, options.OnRevision
	options.OnRevision = func(revision world.Revision) {
		if s.pending = append(s.pending, revision); observer != nil {
			observer(revision)
		}
	}
	w, err := world.New(ctx, options)
	if err != nil {
		return nil, err
	}
	s.World, s.epoch = w, w.Now()
	return s, nil
}

// Epoch is the virtual clock's first reading.
func (s *Stage) Epoch() time.Time { return s.epoch }

// Now is the virtual time since then.
func (s *Stage) Now() time.Duration { return s.World.Now().Sub(s.epoch) }

// Next runs the world up to its next revision.
func (s *Stage) Next(ctx context.Context, until time.Duration) (*play.Observation, error) {
	for len(s.pending) == 0 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(s.written) > 0 {
			next := s.written[0]
			s.written = s.written[1:]
			return next, nil
		}
		if !s.World.StepBefore(s.epoch.Add(until)) {
			return nil, s.World.Err()
		}
	}
	revision := s.pending[0]
	s.pending[0], s.pending = world.Revision{}, s.pending[1:]
	object, err := toUnstructured(revision)
	if err != nil {
		return nil, fmt.Errorf("encoding a revision: %w", err)
	}
	return &play.Observation{At: revision.Time.Sub(s.epoch), Object: object, Deleted: revision.Deleted}, nil
}

// toUnstructured goes through JSON, so that the harness sees what it would see on the wire.
func toUnstructured(revision world.Revision) (*unstructured.Unstructured, error) {
	encoded, err := revision.JSON()
	if err != nil {
		return nil, err
	}
	object := &unstructured.Unstructured{}
	return object, utiljson.Unmarshal(encoded, &object.Object)
}

// Create stores an object.
func (s *Stage) Create(_ context.Context, object *unstructured.Unstructured) error {
	encoded, err := json.Marshal(object.Object)
	if err == nil {
		_, err = s.World.Create(encoded)
	}
	if err == nil {
		s.showWrite(object, object.Object)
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
