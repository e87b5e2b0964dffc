package simulated

import (
	"context"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/runner"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Venue is the simulated cluster as the scheduler sees it.
type Venue struct{}

// Lacks names what the simulated cluster lacks for a scenario, or returns "".
func (Venue) Lacks(_ context.Context, s *scenario.Scenario) (string, error) {
	for _, manifest := range s.Manifests {
		if !slices.Contains(world.Kinds(), manifest.GetKind()) {
			return "the kind " + manifest.GetKind(), nil
		}
	}
	for _, step := range s.Steps {
		switch {
		case step.Patch != nil:
			return "patches, which the simulated cluster lacks", nil
		case step.DeletePod != nil && step.DeletePod.Force:
			return "deletion without grace, which the simulated cluster lacks", nil
		}
	}
	return "", nil
}

// Pace is zero, as virtual time never lags.
func (Venue) Pace() time.Duration { return 0 }

// Play plays a script in a new world.
func (Venue) Play(ctx context.Context, script runner.Script, inspect func(*history.History, func() map[string][]byte)) error {
	inspect(Play(ctx, script), func() map[string][]byte { return nil })
	return nil
}
