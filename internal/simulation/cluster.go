// Package simulation is the simulated cluster: it lets the harness play a scenario
// on a virtual-time world of the reference engine.
package simulation

import (
	"context"
	"slices"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Cluster is the simulated cluster as the driver sees it.
type Cluster struct{}

// Lacks names what the simulated cluster lacks for a scenario, or returns "".
func (Cluster) Lacks(ctx context.Context, s *scenario.Scenario) (string, error) {
	if needs := s.Needs(); len(needs) > 0 {
		return string(needs[0]) + ", which the simulated cluster does not have", nil
	}
	for _, manifest := range s.Manifests {
		if !slices.Contains(world.Kinds(), manifest.GetKind()) {
			return "the kind " + manifest.GetKind(), nil
		}
	}
	for _, limit := range s.QuotaLimits() {
		if !slices.Contains(world.QuotaLimits(), limit) {
			return "a quota on " + limit, nil
		}
	}
	for _, kind := range s.Observed() {
		if kind.Kind != history.KindPod && !slices.Contains(world.Kinds(), kind.Kind) {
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

// Play plays a script in a new world.
func (Cluster) Play(ctx context.Context, script play.Script) *history.History {
	return Play(ctx, script)
}
