package runner

import (
	"context"
	"fmt"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// finish ends a held step by writing its exit code into its container.
func (p *player) finish(ctx context.Context, step *scenario.Finish) error {
	var pod *history.Pod
	running := func() bool {
		pod = p.State.LastPod(step.Alias(), step.Node)
		return pod != nil && pod.Working() && !p.released[pod.UID]
	}
	if err := p.awaitEngine(ctx, fmt.Sprintf("the pod of %s to run", step.Node), running); err != nil {
		return err
	}
	p.released[pod.UID] = true
	start, err := p.begin(ctx, "finish", step.Alias(), fmt.Sprintf("finish %s with exit code %d", step.Node, step.Exit))
	if err != nil {
		return err
	}
	if err := p.release(ctx, pod, step.Exit); err != nil {
		return fmt.Errorf("the release of %s was lost: %w", step.Node, err)
	}
	p.mark(step.As, history.Between(start, p.State.Now))
	return nil
}

// release goes by the pod, not by the exec's own result: a container that
// exits takes the exec down with it.
func (p *player) release(ctx context.Context, pod *history.Pod, exitCode int) error {
	const tries, betweenTries = 5, 3 * time.Second
	command := []string{"sh", "-c", fmt.Sprintf("echo %d > %s", exitCode, history.ReleaseFile)}
	stopped := func() bool { return pod.Exited != nil || pod.Ended != nil || pod.Gone }
	for try := 1; ; try++ {
		failure := p.stage.Exec(ctx, pod.Name, history.MainContainer, command)
		if failure == nil {
			return p.awaitCluster(ctx, "the container's exit", stopped)
		}
		if hasStopped, err := p.watch(ctx, p.stage.Now()+betweenTries, stopped); hasStopped || err != nil {
			return err
		}
		if try == tries {
			return failure
		}
	}
}
