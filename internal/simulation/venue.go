package simulation

import (
	"context"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Venue is the simulated cluster as the scheduler sees it.
type Venue struct{}

// Lacks names what the simulated cluster lacks for a scenario, or returns "".
func (Venue) Lacks(ctx context.Context, s *scenario.Scenario) (string, error) {
	if needs := s.Needs(); len(needs) > 0 {
		return string(needs[0]) + ", which the simulated cluster does not have", nil
	}
	for _, manifest := range s.Manifests {
		if !slices.Contains(world.Kinds(), manifest.GetKind()) {
			return "the kind " + manifest.GetKind(), nil
		}
	}
	for _, kind := range s.Observed() {
		if !slices.Contains(world.Kinds(), kind.Kind) {
			return "the kind " + kind.Kind, nil
		}
	}
	w, err := world.New(ctx, world.Options{Settings: s.Settings})
	if err != nil {
		return err.Error(), nil
	}
	w.Close()
	return "", nil
}

// Pace is zero, as virtual time never lags.
func (Venue) Pace() time.Duration { return 0 }

// Limits are none, as each play has a world of its own.
func (Venue) Limits() (running, kept int) { return 0, 0 }

// Play plays a script in a new world.
func (Venue) Play(ctx context.Context, script play.Script, inspect func(*history.History, func() map[string][]byte)) error {
	inspect(Play(ctx, script), func() map[string][]byte { return nil })
	return nil
}

// Controller stands for the engine's process. There is none to start, as each play's world has the scenario's settings.
type Controller struct{}

// Confined is true, as no world sees another.
func (Controller) Confined() bool { return true }

// Start returns a channel that never delivers.
func (Controller) Start(context.Context) (<-chan error, error) { return nil, nil }

// Stop has nothing to end.
func (Controller) Stop() {}
