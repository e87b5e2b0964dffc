package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Script is a scenario made ready for one play.
type Script struct {
	Scenario *scenario.Scenario
	// Manifests come from Scenario.Instantiate, with this Token and Scale.
	Manifests []scenario.Manifest
	Token     string
	Scale     int
	// Reaction is the target's reaction time.
	Reaction time.Duration
	// Silence is the longest that the engine has cause to do nothing. Default: the scenario's LongestSilence.
	Silence time.Duration
	// Hasty gives up after a short silence, even under lag or while a step runs. It is for a caller that confirms each hang without it.
	Hasty bool
	// Brief does not watch for an engine that goes on after the end. It is for a play that gets no verdict.
	Brief bool
	// Apart gives it a controller of its own, which it may kill.
	Apart bool
	// Swept makes the play part of a crash sweep. The engine is restarted after its write number RestartAfter, or with 0, never.
	Swept        bool
	RestartAfter int
}

// NeedsOwnController reports whether the play cannot share the run's controller.
func (s Script) NeedsOwnController() bool {
	return s.Apart || s.Swept || s.Scenario.NeedsOwnController()
}

// Play runs the script to its end, or as far as it goes. The history's last event says which.
func Play(ctx context.Context, stage Stage, script Script) *history.History {
	if script.Silence == 0 {
		script.Silence = script.Scenario.LongestSilence(script.Scale)
	}
	p := &player{
		Script: script, stage: stage, orders: newOrders(stage), versions: map[string]bool{},
		latest: map[string]string{}, versionsAt: map[string]map[string]string{},
		Recorder: replay.NewRecorder(history.Header{
			Scenario: script.Scenario.ID, Token: script.Token, Epoch: stage.Epoch(), Reaction: script.Reaction, Scale: script.Scale,
		}),
	}
	stop := stopFor(ctx, p.play(ctx))
	p.recordLastLag(ctx)
	p.Add(history.Event{At: stage.Now(), Stop: &stop})
	return p.History
}

type player struct {
	Script
	*replay.Recorder
	stage Stage
	orders
	// latest has the last resource version seen of each kind, and versionsAt what it had at each mark.
	latest     map[string]string
	versionsAt map[string]map[string]string
	// versions holds the resource versions of the Workflow revisions seen.
	versions map[string]bool
	// lastActivity is when an object last changed, or the harness last acted.
	lastActivity time.Duration
	// excused is how much of the silence since then is put down to lag, which was last seen at lagUntil.
	excused, lagUntil time.Duration
}

// gaveUp is an error that may be the engine's fault. Any other spoils the play.
type gaveUp history.Stop

func (g *gaveUp) Error() string { return g.Detail }

func stopFor(ctx context.Context, err error) history.Stop {
	var stop *gaveUp
	switch cause := context.Cause(ctx); {
	case err == nil:
		return history.Stop{Cause: history.Played}
	case errors.Is(cause, ErrCrashed):
		return history.Stop{Cause: history.Crashed, Detail: cause.Error()}
	case cause != nil:
		return history.Stop{Cause: history.Spoiled, Detail: cause.Error()}
	case errors.As(err, &stop):
		return history.Stop(*stop)
	}
	return history.Stop{Cause: history.Spoiled, Detail: err.Error()}
}

func (p *player) play(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := p.openStore(ctx); err != nil {
		return err
	}
	if err := p.createOthers(ctx); err != nil {
		return err
	}
	if err := p.createCrons(ctx); err != nil {
		return err
	}
	if p.Scenario.Go != nil {
		return p.playBody(ctx)
	}
	if err := p.submitAtStart(ctx); err != nil {
		return err
	}
	for _, step := range p.Scenario.Steps {
		if err := p.take(ctx, step); err != nil {
			return err
		}
	}
	return p.playOut(ctx)
}

// createOthers creates what Workflows refer to.
func (p *player) createOthers(ctx context.Context) error {
	for _, manifest := range p.Manifests {
		if isReferredTo(manifest) {
			if err := p.stage.Create(ctx, manifest.Unstructured); err != nil {
				return fmt.Errorf("create %s %s: %w", manifest.GetKind(), manifest.GetName(), err)
			}
		}
	}
	// An engine learns of them through another watch, and may fail a Workflow that it sees first.
	// A controller that has only just started needs as long.
	if p.NeedsOwnController() || slices.ContainsFunc(p.Manifests, isReferredTo) {
		_, err := p.watch(ctx, p.stage.Now()+p.Reaction, never)
		return err
	}
	return nil
}

func isReferredTo(m scenario.Manifest) bool { return m.Alias == "" && !m.IsCron() }

// submitAtStart creates the Workflows that no step submits.
func (p *player) submitAtStart(ctx context.Context) error {
	for _, manifest := range p.Manifests {
		later := slices.ContainsFunc(p.Scenario.Steps, func(step scenario.Step) bool {
			return step.Submit != nil && step.Submit.Alias() == manifest.Alias
		})
		if manifest.Alias != "" && !later {
			if err := p.submit(ctx, scenario.Subject{Workflow: manifest.Alias}); err != nil {
				return err
			}
		}
	}
	return nil
}

// playOut watches for as long after the last step as the expectations need.
func (p *player) playOut(ctx context.Context) error {
	aliases := slices.DeleteFunc(p.Scenario.Aliases(), func(alias string) bool { return p.State.Rejected[alias] })
	for _, alias := range aliases {
		workflow, err := p.awaitWorkflow(ctx, alias)
		if err != nil {
			return err
		}
		phase, what := p.Scenario.Expect.Of(alias).Phase, "finish"
		if phase != "" && !phase.Final() {
			what = "be " + string(phase)
		}
		reached := func() bool { return workflow != nil && workflow.Over() || phase != "" && workflow.Phase == phase }
		if err := p.awaitEngine(ctx, fmt.Sprintf("$%s to %s", alias, what), reached); err != nil {
			return err
		}
	}
	if p.Brief {
		return nil
	}
	// An engine that goes on after the end shows it within its reaction time.
	if err := p.watchThrough(ctx, p.stage.Now()+p.delay+p.Reaction, never); err != nil {
		return err
	}
	for _, alias := range aliases {
		if err := p.watchLifetime(ctx, alias); err != nil {
			return err
		}
		if err := p.catchUp(ctx, never, p.State.Workflow(alias)); err != nil {
			return err
		}
	}
	return nil
}

// lateGrace is how long a late deletion is waited for, to tell a slow one from none.
const lateGrace = 10 * time.Second

func (p *player) watchLifetime(ctx context.Context, alias string) error {
	expected, until := p.Scenario.Expect.Of(alias), time.Duration(0)
	if kept := expected.KeptUntil; kept != nil {
		if from := kept.From.In(p.State, alias); from != nil {
			until = from.Latest + kept.Distance(p.State.Header)
		}
	}
	if deleted := expected.DeletedBy; deleted != nil {
		if from := deleted.From.In(p.State, alias); from != nil {
			until = max(until, from.Latest+deleted.Allowance(p.State.Header)+lateGrace)
		}
	}
	return p.watchThrough(ctx, until, func() bool { return p.State.Workflow(alias).Deleted != nil })
}

func never() bool { return false }
