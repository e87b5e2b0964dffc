package simulation

import (
	"context"
	"fmt"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/play"
)

// Stage is a [play.Stage] with a world of its own.
type Stage struct {
	World   *world.World
	epoch   time.Time
	pending []pending
	wire    wire
	remote  remote
}

// pending is a revision that the harness has yet to see, or else news of the store.
type pending struct {
	revision world.Revision
	news     *play.Observation
}

// NewStage makes a world. Close the stage's World when done.
func NewStage(ctx context.Context, options world.Options) (*Stage, error) {
	s, observer := &Stage{wire: wire{}}, options.OnRevision
	options.OnRevision = func(revision world.Revision) {
		if s.pending = append(s.pending, pending{revision: revision}); observer != nil {
			observer(revision)
		}
	}
	options.Remote = &s.remote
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
	revision, news := s.pending[0].revision, s.pending[0].news
	if s.pending[0], s.pending = (pending{}), s.pending[1:]; news != nil {
		return news, nil
	}
	object, err := s.wire.send(revision)
	if err != nil {
		return nil, fmt.Errorf("encoding a revision: %w", err)
	}
	return &play.Observation{At: revision.Time.Sub(s.epoch), Object: object, Deleted: revision.Deleted}, nil
}
