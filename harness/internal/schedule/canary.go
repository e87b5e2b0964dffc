package schedule

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
)

//go:embed canary.yaml
var canaryFile []byte

var errReadOnlyTemp = &judge.Obstacle{
	Cause: "the installation makes a step's file system read-only, and the scenarios write to /tmp",
	Remedy: "put `container: {securityContext: {readOnlyRootFilesystem: false}}` into the target's `overlay`, " +
		"or mount an emptyDir at /tmp through its `spec.volumes` and `container.volumeMounts`",
}

// tryCanary returns the defaults that the engine injects. It asks the least of an engine, so that a broken one is left to fail scenarios.
func (s *Scheduler) tryCanary(ctx, life context.Context) ([]results.Default, error) {
	const tries, between = 3, time.Second
	plain, err := scenario.Parse("canary", "canary.yaml", canaryFile)
	if err != nil {
		return nil, err
	}
	for try := 1; ; try++ {
		script := s.script(plain, 1)
		// An installed engine may keep few finished workflows, which the sentinels take a moment to show.
		script.Brief = s.config.Controller != nil
		h := s.playCanary(ctx, life, script)
		state, verdict := replay.Final(h), judge.Judge(plain, h, judge.Options{})
		switch err := canaryFault(state); {
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case life.Err() != nil:
			return nil, fmt.Errorf("the controller did not stay up: %w", context.Cause(life))
		case verdict.Obstacle != nil:
			return nil, fmt.Errorf("the canary, a workflow of one step, could not be judged: %w", verdict.Obstacle)
		case err == nil && slices.ContainsFunc(state.Pods, func(pod *replay.Pod) bool { return pod.ReadOnlyTemp }):
			return nil, errReadOnlyTemp
		case err == nil:
			submitted, _ := script.Manifests[0].Object["spec"].(map[string]any)
			return findDefaults(submitted, state.Workflow(history.MainWorkflow).Spec), nil
		case try == tries || !byAccident(state, verdict):
			return nil, s.withLastLines(fmt.Errorf("the canary, a workflow of one step, could not run: %w", err))
		default:
			s.config.Notify(fmt.Sprintf("the canary runs again: %v", err))
		}
		select {
		case <-ctx.Done():
		case <-time.After(between):
		}
	}
}

func (s *Scheduler) playCanary(ctx, life context.Context, script play.Script) (played *history.History) {
	playCtx, stop := untilDeath(ctx, life, false)
	defer stop()
	if err := s.perform(playCtx, script, func(h *history.History, _ func() map[string][]byte) { played = h }); err != nil {
		s.config.Notify(fmt.Sprintf("could not clean up after the canary: %v", err))
	}
	return played
}

// byAccident reports a try that was spoiled, or silent under lag. A pod that does not start would only be waited for again.
func byAccident(state *replay.State, verdict judge.Verdict) bool {
	return state.Stop.Cause == history.Spoiled ||
		state.Stop.Cause == history.Stalled && verdict.Outcome == judge.Inconclusive && !slices.ContainsFunc(state.Pods, isStuck)
}

func isStuck(pod *replay.Pod) bool { return pod.Live() && pod.Stuck != "" }

func canaryFault(state *replay.State) error {
	workflow := state.Workflow(history.MainWorkflow)
	for _, pod := range state.Pods {
		if isStuck(pod) && state.Stop.Cause != history.Played {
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
