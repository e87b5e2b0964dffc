package schedule

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/harness/replay"
	"github.com/wfconform/wfconform/reports"
)

//go:embed canary.yaml
var canaryFile []byte

// canary is what the first workflow of a run showed.
type canary struct{ injected []reports.Default }

// flyCanary asks the least of an engine, so that a broken one is left to fail scenarios.
func (s *Scheduler) flyCanary(ctx, life context.Context) (*canary, error) {
	plain, err := scenario.Parse("canary", "canary.yaml", canaryFile)
	if err != nil {
		return nil, err
	}
	script := s.script(plain, 1)
	flight, stop := untilDeath(ctx, life, false)
	defer stop()
	var state *replay.State
	if err := s.config.Venue.Play(flight, script, func(h *history.History, _ func() map[string][]byte) { state = replay.Final(h) }); err != nil {
		s.config.Notify(fmt.Sprintf("could not clean up after the canary: %v", err))
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case life.Err() != nil:
		return nil, fmt.Errorf("the controller did not stay up: %w", context.Cause(life))
	}
	if err := canaryFault(state); err != nil {
		return nil, s.withLastLines(fmt.Errorf("the canary, a workflow of one step, could not run: %w", err))
	}
	submitted, _ := script.Manifests[0].Object["spec"].(map[string]any)
	return &canary{injected: findDefaults(submitted, state.Workflow(history.MainWorkflow).Spec)}, nil
}

func canaryFault(state *replay.State) error {
	workflow := state.Workflow(history.MainWorkflow)
	for _, pod := range state.Pods {
		if pod.Live() && pod.Stuck != "" && state.Stop.Cause != history.Played {
			return fmt.Errorf("its pod %s does not start (%s)", pod.Name, pod.Stuck)
		}
	}
	switch {
	case workflow != nil && workflow.Phase == "" && (state.Stop.Cause == history.Stalled || state.Stop.Cause == history.Overran):
		return errors.New("no engine took it up; check that the controller watches this namespace, and whether it needs a label such as an instance id")
	case state.Stop.Cause != history.Played:
		return errors.New(state.Stop.Detail)
	case workflow.Phase != history.Succeeded:
		return fmt.Errorf("it ended as %s: %s", workflow.Phase, workflow.Message)
	case !slices.ContainsFunc(state.Pods, func(pod *replay.Pod) bool { return pod.Workflow == workflow.Name && pod.Node != "" }):
		return fmt.Errorf("it had no pod with the label %[1]sworkflow and the annotation %[1]snode-name, by which steps are found", replay.Prefix)
	}
	return nil
}
