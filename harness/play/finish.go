package play

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// finish ends a held step by writing its exit code into its container. It returns once
// that has stopped, so a later finish finds the next pod, even one of the same name.
func (p *player) finish(ctx context.Context, step *scenario.Finish) error {
	container := cmp.Or(step.Container, replay.MainContainer)
	running := func(pod *replay.Pod) bool { return pod.Live() && slices.Contains(pod.Running, container) }
	pod, err := p.awaitPod(ctx, fmt.Sprintf("the %s container of %s to run", container, step.Node), step.Alias(), step.Node, running)
	if err != nil {
		return err
	}
	start, err := p.begin(ctx, "finish", step.Alias(), fmt.Sprintf("finish %s with exit code %d", step.Node, step.Exit))
	if err != nil {
		return err
	}
	if err := p.release(ctx, pod, container, step.Exit); err != nil {
		return fmt.Errorf("the release of %s was lost: %w", step.Node, err)
	}
	p.mark(step.As, replay.Between(start, p.State.Now))
	return nil
}

// release goes by the pod, not by the exec's own result: a container that
// exits takes the exec down with it.
func (p *player) release(ctx context.Context, pod *replay.Pod, container string, exitCode int) error {
	const tries, betweenTries = 5, 3 * time.Second
	command := []string{"sh", "-c", fmt.Sprintf("echo %d > %s", exitCode, replay.ReleaseFile)}
	stopped := func() bool { return !slices.Contains(pod.Running, container) || pod.Ended != nil || pod.Gone }
	for try := 1; ; try++ {
		failure := p.stage.Exec(ctx, pod.Name, container, command)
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
