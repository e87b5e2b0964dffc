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

const resubmittedLabel = replay.Prefix + "resubmitted-from-workflow"

// createCrons comes after all that they refer to, as an engine may check a CronWorkflow only when it changes.
func (p *player) createCrons(ctx context.Context) error {
	for _, manifest := range p.Manifests {
		if !manifest.IsCron() {
			continue
		}
		if err := p.stage.Create(ctx, manifest.Unstructured); err != nil {
			return fmt.Errorf("create %s %s: %w", manifest.GetKind(), manifest.GetName(), err)
		}
	}
	return nil
}

// nextToStart is the alias of the next Workflow that the engine creates, or "" if all have come.
func (p *player) nextToStart() string {
	for _, alias := range p.Scenario.StartedAliases() {
		if p.State.Workflow(alias) == nil {
			return alias
		}
	}
	return ""
}

// nameStarted gives its alias to a Workflow that the engine has created, before its first revision is recorded.
func (p *player) nameStarted(observation *Observation) {
	object := observation.Object
	if object.GetKind() != history.KindWorkflow || p.State.Named(object.GetName()) != nil || p.isUsers(object) {
		return
	}
	if alias := p.nextToStart(); alias != "" {
		p.Add(history.Event{At: observation.At, Alias: &history.Alias{Alias: alias, Workflow: object.GetName()}})
	}
}

// isUsers reports a Workflow that was submitted or resubmitted.
func (p *player) isUsers(workflow *unstructured.Unstructured) bool {
	return workflow.GetLabels()[resubmittedLabel] != "" || slices.ContainsFunc(p.Manifests, func(m scenario.Manifest) bool {
		return m.Alias != "" && m.GetName() == workflow.GetName()
	})
}

// copyAfter finds a resubmitted copy among the Workflows that came after so many, or returns nil.
// Only where the engine creates Workflows too must the copy show what it is.
func (p *player) copyAfter(known int) *replay.Workflow {
	for _, workflow := range p.State.Workflows[known:] {
		if workflow.Labels[resubmittedLabel] != "" || len(p.Scenario.StartedAliases()) == 0 && !p.Scenario.HasCron() {
			return workflow
		}
	}
	return nil
}

// awaitWorkflow returns the Workflow with an alias, or nil. It waits for one that the engine is to create.
func (p *player) awaitWorkflow(ctx context.Context, alias string) (*replay.Workflow, error) {
	var err error
	if slices.Contains(p.Scenario.StartedAliases(), alias) {
		err = p.awaitEngine(ctx, "$"+alias+" to be started", func() bool { return p.State.Workflow(alias) != nil })
	}
	return p.State.Workflow(alias), err
}

// awaitsTick reports whether a CronWorkflow has yet to start a Workflow, so that the play is not over when all the others are.
func (p *player) awaitsTick() bool { return p.Scenario.HasCron() && p.nextToStart() != "" }
