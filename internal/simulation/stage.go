package simulation

import (
	"context"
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
}

// NewStage makes a world. Close the stage's World when done.
func NewStage(ctx context.Context, options world.Options) (*Stage, error) {
	s, observer := &Stage{}, options.OnRevision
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
	err = utiljson.Unmarshal(encoded, &object.Object)
	if revision.Other != nil { // The world gives these no UID, by which a history knows an object.
		object.SetUID(types.UID(object.GetKind() + "-" + object.GetName()))
	}
	return object, err
}
