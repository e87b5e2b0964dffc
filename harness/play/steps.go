package play

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

func (p *player) take(ctx context.Context, step scenario.Step) error {
	switch verb, action := step.UserAction(); {
	case action != nil:
		return p.perform(ctx, verb, action)
	case step.Await != nil:
		return p.await(ctx, step.Await)
	case step.Wait != nil:
		return p.wait(ctx, step.Wait)
	case step.Finish != nil:
		return p.finish(ctx, step.Finish)
	case step.Delete != nil:
		return p.deleteWorkflow(ctx, *step.Delete)
	case step.DeletePod != nil && step.DeletePod.Force:
		return p.removePod(ctx, step.DeletePod, ForceDelete)
	case step.DeletePod != nil:
		return p.removePod(ctx, step.DeletePod, Delete)
	case step.EvictPod != nil:
		return p.removePod(ctx, step.EvictPod, Evict)
	case step.Patch != nil:
		return p.patch(ctx, step.Patch)
	case step.Submit != nil:
		return p.submit(ctx, *step.Submit)
	}
	return p.takeFault(ctx, step)
}

// mark does not look at further observations, or the next step would miss a passing state.
func (p *player) mark(name string, moment history.Moment) {
	if name != "" {
		p.versionsAt[name] = maps.Clone(p.latest)
		p.Add(history.Event{At: p.State.Now, Mark: &history.Mark{Name: name, Moment: moment}})
	}
}

func (p *player) begin(ctx context.Context, verb, alias, text string) (time.Duration, error) {
	err := p.note(ctx, history.Event{Action: &history.Action{Verb: verb, Workflow: alias, Text: text}})
	return p.stage.Now(), err
}

func (p *player) submit(ctx context.Context, step scenario.Subject) error {
	alias := step.Alias()
	index := slices.IndexFunc(p.Manifests, func(m scenario.Manifest) bool { return m.Alias == alias })
	if index < 0 {
		return fmt.Errorf("the scenario has no manifest for $%s", alias)
	}
	manifest := p.Manifests[index]
	p.Add(history.Event{Alias: &history.Alias{Alias: alias, Workflow: manifest.GetName()}})
	if _, err := p.begin(ctx, "submit", alias, fmt.Sprintf("submit $%s as %s", alias, manifest.GetName())); err != nil {
		return err
	}
	if err := p.stage.Create(ctx, manifest.Unstructured); errors.Is(err, ErrInvalid) {
		p.Add(history.Event{Alias: &history.Alias{Alias: alias, Workflow: manifest.GetName(), Rejected: true, Reason: err.Error()}})
		// With no step that could need it, the other Workflows can still be judged.
		if len(p.Scenario.Steps) == 0 && len(p.Scenario.Aliases()) > 1 {
			return nil
		}
		return &gaveUp{Cause: history.Rejected, Detail: fmt.Sprintf("submit $%s: %v", alias, err)}
	} else if err != nil {
		return fmt.Errorf("create workflow %s: %w", manifest.GetName(), err)
	}
	if err := p.awaitCluster(ctx, "the new workflow", func() bool { return p.State.Workflow(alias) != nil }); err != nil {
		return err
	}
	p.mark(step.As, *p.State.Workflow(alias).Submitted)
	return nil
}

func (p *player) await(ctx context.Context, step *scenario.Await) error {
	if err := p.awaitEngine(ctx, step.String(), func() bool { return p.awaited(step) != nil }); err != nil {
		return err
	}
	p.mark(step.As, *p.awaited(step))
	return nil
}

// awaited returns when the awaited state began, or nil if it does not hold now.
func (p *player) awaited(step *scenario.Await) *history.Moment {
	if step.Event != nil {
		return step.Event.From.In(p.State, step.Alias())
	}
	if step.Holds != nil {
		if step.Holds.Fault(p.State, step.Alias()) != "" {
			return nil
		}
		return new(p.State.JustNow())
	}
	if step.Node == "" {
		if workflow := p.State.Workflow(step.Alias()); workflow != nil && workflow.Phase == step.Phase {
			return workflow.Since
		}
		return nil
	}
	switch node := p.State.Node(step.Alias(), step.Node); {
	case node != nil && step.Phase == "":
		return node.Began
	case node != nil && node.Phase == step.Phase:
		return node.Since
	}
	return nil
}

func (p *player) wait(ctx context.Context, step *scenario.Wait) error {
	from := func() *history.Moment { return step.Until.From.In(p.State, step.Alias()) }
	if err := p.awaitEngine(ctx, step.Until.From.String(), func() bool { return from() != nil }); err != nil {
		return err
	}
	if err := p.watchThrough(ctx, from().Latest+step.Until.Distance(p.State.Header), never); err != nil {
		return err
	}
	if _, judged := p.Scenario.Expect.At[step.As]; judged || p.Scenario.Go != nil {
		if err := p.catchUp(ctx, never, p.State.Workflows...); err != nil {
			return err
		}
	}
	p.markNow(step.As)
	return nil
}

func (p *player) perform(ctx context.Context, verb string, step *scenario.UserAction) error {
	alias := step.Alias()
	workflow, err := p.awaitWorkflow(ctx, alias)
	if err != nil {
		return err
	} else if workflow == nil {
		return fmt.Errorf("cannot %s $%s before it is submitted", verb, alias)
	}
	known := len(p.State.Workflows)
	if verb == history.VerbRetry {
		if err := p.letEngineTidy(ctx, workflow); err != nil {
			return err
		}
	}
	start, err := p.begin(ctx, verb, alias, step.Describe(verb))
	if err != nil {
		return err
	}
	err = p.performPastConflicts(ctx, verb, workflow, step.Options())
	// The mark stands even after a refusal, so that a premise can find that the action came too late.
	p.mark(step.As, replay.Between(start, p.stage.Now()))
	switch refused := errors.Is(err, ErrRefused); {
	case refused && step.Refused:
		return nil
	case refused:
		return &gaveUp{history.Refused, fmt.Sprintf("%s: %v", step.Describe(verb), err), start}
	case err == nil && step.Refused:
		return &gaveUp{history.Refused, step.Describe(verb) + ": the engine's client did it, and should have refused", start}
	case err != nil || verb != "resubmit":
		return err
	}
	if err := p.awaitEngine(ctx, "the resubmitted copy", func() bool { return p.copyAfter(known) != nil }); err != nil {
		return err
	}
	p.Add(history.Event{Alias: &history.Alias{Alias: step.CopyAlias(), Workflow: p.copyAfter(known).Name}})
	return nil
}

// letEngineTidy waits a little for a finished Workflow's pods to be labelled. A retry reuses their
// names, so a late label would land on a new pod: a race that the scenario did not ask for.
// The same goes for a pod that served the whole Workflow, and is on its way out.
func (p *player) letEngineTidy(ctx context.Context, workflow *replay.Workflow) error {
	const longest = 15 * time.Second
	// Pods that are due for deletion need never be labelled, and under a hold they may not be.
	if workflow.Setting("podGC") != nil || p.blindedBy() != "" {
		return nil
	}
	_, err := p.watch(ctx, p.stage.Now()+longest, func() bool {
		return workflow.Completed == nil || workflow.Deleted != nil || !slices.ContainsFunc(p.State.Pods, func(pod *replay.Pod) bool {
			leaving := pod.Node == "" && !pod.Gone && (pod.Ended == nil || pod.Deleted != nil)
			return pod.Workflow == workflow.Name && (leaving || pod.Ended != nil && pod.Deleted == nil && !pod.Dismissed)
		})
	})
	return err
}

// performPastConflicts tries again, as a user would, when the controller wrote
// the Workflow while the client was at work on it.
func (p *player) performPastConflicts(ctx context.Context, verb string, workflow *replay.Workflow, options []scenario.Option) error {
	const tries = 3
	for try := 1; ; try++ {
		before := workflow.ResourceVersion
		err := p.stage.Perform(ctx, verb, workflow.Name, options)
		if lost := p.catchUp(ctx, never, workflow); lost != nil {
			return lost
		}
		if !errors.Is(err, ErrRefused) || workflow.ResourceVersion == before || workflow.Deleted != nil || try == tries {
			return err
		}
	}
}
