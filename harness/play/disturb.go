package play

import (
	"context"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// removePod deletes or evicts a node's pod, once there is one.
func (p *player) removePod(ctx context.Context, step *scenario.PodRemoval, how Removal) error {
	pod, err := p.awaitPod(ctx, "a pod of "+step.Node, step.Alias(), step.Node, func(pod *replay.Pod) bool {
		return pod.Deleted == nil || how == ForceDelete && !pod.Gone // Force cuts a grace period short.
	})
	if err != nil {
		return err
	}
	start, err := p.begin(ctx, "removePod", step.Alias(), fmt.Sprintf("%s the pod of %s", how, step.Node))
	if err != nil {
		return err
	}
	if err := p.stage.RemovePod(ctx, pod.Name, pod.UID, how); err != nil {
		return fmt.Errorf("%s the pod of %s: %w", how, step.Node, err)
	}
	if err := p.awaitCluster(ctx, "the pod's deletion", func() bool { return pod.Deleted != nil || pod.Ended != nil }); err != nil {
		return err
	}
	p.mark(step.As, replay.Between(start, p.State.Now))
	return nil
}

func (p *player) deleteWorkflow(ctx context.Context, step scenario.Subject) error {
	workflow, err := p.awaitWorkflow(ctx, step.Alias())
	if err != nil {
		return err
	} else if workflow == nil {
		return fmt.Errorf("cannot delete $%s before it is submitted", step.Alias())
	}
	start, err := p.begin(ctx, history.VerbDelete, step.Alias(), "delete $"+step.Alias())
	if err != nil {
		return err
	}
	if err := p.stage.DeleteWorkflow(ctx, workflow.Name); err != nil {
		return fmt.Errorf("delete workflow %s: %w", workflow.Name, err)
	}
	if err := p.awaitCluster(ctx, "the workflow's deletion", func() bool { return workflow.Deleted != nil }); err != nil {
		return err
	}
	p.mark(step.As, replay.Between(start, p.State.Now))
	return nil
}

func (p *player) patch(ctx context.Context, step *scenario.Patch) error {
	// Instantiate keeps the order, and changes the names.
	object := p.Manifests[slices.IndexFunc(p.Scenario.Manifests, step.Selects)]
	start, err := p.begin(ctx, "patch", step.Alias(), fmt.Sprintf("patch %s %s", step.Kind, step.Name))
	if err != nil {
		return err
	}
	if err := p.stage.Patch(ctx, object.Unstructured, step.Merge); err != nil {
		return fmt.Errorf("patch %s %s: %w", step.Kind, step.Name, err)
	}
	p.mark(step.As, replay.Between(start, p.stage.Now()))
	return nil
}
