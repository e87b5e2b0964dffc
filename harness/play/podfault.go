package play

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// podFault is one of the things that can befall a pod.
type podFault struct {
	*scenario.PodFault
	text string
	// ripe says when it can be done, and shown when the pod shows it.
	ripe, shown func(*replay.Pod) bool
	do          func(context.Context, *replay.Pod) error
}

func (p *player) takePodFault(ctx context.Context, step scenario.Step) error {
	exists, ended := (*replay.Pod).Live, func(pod *replay.Pod) bool { return pod.Ended != nil || pod.Gone }
	switch {
	case step.KillContainer != nil:
		container := step.KillContainer.ContainerName()
		runs := func(pod *replay.Pod) bool { return slices.Contains(pod.Running, container) && !pod.Gone }
		return p.strike(ctx, podFault{
			step.KillContainer, "kill the container " + container + " of", runs, func(pod *replay.Pod) bool { return !runs(pod) },
			func(ctx context.Context, pod *replay.Pod) error { return p.faults.KillContainer(ctx, pod, container) },
		})
	case step.LoseNode != nil:
		unended := func(pod *replay.Pod) bool { return !ended(pod) } // A pod that is shutting down can lose its node too.
		return p.strike(ctx, podFault{step.LoseNode, "lose the node that runs", unended, ended, p.faults.LoseNode})
	case step.NodePressure != nil:
		return p.strike(ctx, podFault{step.NodePressure, "have the node evict", exists, ended, p.faults.EvictForPressure})
	}
	return p.failPull(ctx, step.FailPull)
}

func (p *player) strike(ctx context.Context, fault podFault) error {
	pod, err := p.awaitPod(ctx, "a pod of "+fault.Node, fault.Alias(), fault.Node, fault.ripe)
	if err != nil {
		return err
	}
	start, text := p.stage.Now(), fault.text+" "+fault.Node
	name, err := p.arm(ctx, fault.As, text)
	if err != nil {
		return err
	}
	if err := fault.do(ctx, pod); err != nil {
		return fmt.Errorf("%s: %w", text, err)
	}
	if err := p.awaitCluster(ctx, "the fault", func() bool { return fault.shown(pod) }); err != nil {
		return err
	}
	p.Add(history.Event{Fault: &history.Fault{Name: name, Change: history.FaultFired}})
	p.Add(history.Event{Fault: &history.Fault{Name: name, Change: history.FaultLifted}})
	p.mark(fault.As, replay.Between(start, p.State.Now))
	return nil
}

// failPull swaps a container's image before it starts. To the engine that is a registry that is down until the lift.
func (p *player) failPull(ctx context.Context, step *scenario.PodFault) error {
	pod, err := p.awaitPod(ctx, "a pod of "+step.Node, step.Alias(), step.Node, (*replay.Pod).Live)
	if err != nil {
		return err
	}
	container := step.ContainerName()
	image := imageOf(p.State.Object(pod.UID), container)
	if image == "" || slices.Contains(pod.Containers, container) {
		return fmt.Errorf("the pod of %s has no container %s that is yet to start; hold an init container until after failPull", step.Node, container)
	}
	name, err := p.arm(ctx, step.As, fmt.Sprintf("fail to pull the image of the container %s of %s", container, step.Node))
	if err != nil {
		return err
	}
	p.pulls[pod.UID] = name
	p.undo[name] = func(ctx context.Context) error { return p.faults.SetImage(ctx, pod, container, image) }
	if err := p.faults.SetImage(ctx, pod, container, replay.UnpullableImage); err != nil {
		return fmt.Errorf("change the image of %s: %w", step.Node, err)
	}
	p.markNow(step.As)
	return nil
}

// notePullFailure fires a failPull when its pod first shows it.
func (p *player) notePullFailure(uid string) {
	name, isOrdered := p.pulls[uid]
	if isOrdered && slices.ContainsFunc(p.State.Pods, func(pod *replay.Pod) bool { return pod.UID == uid && pod.PullFailed }) {
		p.Add(history.Event{Fault: &history.Fault{Name: name, Change: history.FaultFired, Text: "the node cannot pull the image"}})
		delete(p.pulls, uid)
	}
}

func imageOf(pod map[string]any, name string) string {
	containers, _, _ := unstructured.NestedSlice(pod, "spec", "containers")
	for _, entry := range containers {
		if container, _ := entry.(map[string]any); container["name"] == name {
			image, _ := container["image"].(string)
			return image
		}
	}
	return ""
}
