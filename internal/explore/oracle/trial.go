// Package oracle turns a case into a trial, which is a scenario with what the reference engine made of it,
// and says how another engine's play differs.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/simulation"
)

const (
	// mostPods keeps a trial cheap on a real cluster.
	mostPods = 9
	// patience ends a wait in which things keep happening. The manifests' longer waits are never waited for.
	patience = 60 * time.Second
)

// ErrUnfit marks a case that cannot serve as a trial.
var ErrUnfit = errors.New("the case is unfit")

// Trial is a case that is ready to play.
type Trial struct {
	Case *flow.Case
	// Scenario has the steps, and of the expectations only those about time. It has no Source.
	Scenario *scenario.Scenario
	// Size is the length of its manifests.
	Size int
	Simulation
	// Want is the reference engine's play.
	Want *Observation
}

// Simulation is a play in virtual time.
type Simulation struct {
	History   *history.History
	State     *replay.State
	Decisions []world.Decision
}

// Invalid reports that the reference engine refused the spec.
func (s Simulation) Invalid() bool {
	return slices.ContainsFunc(s.Decisions, func(d world.Decision) bool { return d.Kind == world.NoteInvalid || d.Kind == world.NoteUnsupported })
}

// Erred reports that a node ended as Error at some time.
func (s Simulation) Erred() bool {
	return s.Rejected() || slices.ContainsFunc(s.Decisions, func(d world.Decision) bool { return string(d.Phase) == string(history.Error) })
}

// Rejected reports that a node could not run as written.
func (s Simulation) Rejected() bool {
	return slices.ContainsFunc(s.Decisions, func(d world.Decision) bool { return d.Kind == world.NoteError || d.Kind == world.NoteMissingOutput })
}

// Miswritten is Rejected, or a hook whose expression cannot be evaluated.
func (s Simulation) Miswritten() bool {
	return s.Rejected() || s.hasBrokenHook()
}

func (s Simulation) hasBrokenHook() bool {
	return slices.ContainsFunc(s.Decisions, func(d world.Decision) bool { return slices.Contains(d.Facts, "hook-error") })
}

// Prepare works out the steps that play a case to its end, and what the reference engine does under them.
func Prepare(ctx context.Context, c *flow.Case) (*Trial, error) {
	rendered := c.Render()
	user := user{Case: c, rendered: rendered, actions: c.Actions, exits: c.Exits}
	trial := &Trial{Case: c, Size: rendered.Size, Scenario: &scenario.Scenario{
		ID: "explored", Title: "An explored workflow ends", Timeout: scenario.Duration(patience), Manifests: rendered.Manifests,
		Store: rendered.Store, Observes: rendered.Observes,
	}}
	user.begin()
	for goesOn := true; goesOn; {
		trial.Scenario.Steps, trial.Scenario.Premise, trial.Scenario.Started = user.script(), user.premise, user.started
		trial.Simulation = Simulate(ctx, trial.Scenario, world.Options{})
		var err error
		if goesOn, err = user.goOn(trial.Simulation); err != nil {
			return nil, errors.Join(err, ctx.Err())
		}
	}
	if question := openQuestion(c, trial.Simulation); question != "" && !trial.Invalid() {
		return nil, fmt.Errorf("%w: the API leaves open %s", ErrUnfit, question)
	}
	trial.Scenario.Features = trial.features()
	trial.Scenario.Expect = expectedTimes(trial.Simulation, len(user.steps) > 0)
	trial.Want = Observe(trial.State, judge.Judge(trial.Scenario, trial.History, judge.Options{}))
	trial.Want.onlyEnding = trial.Invalid() || trial.hasBrokenHook()
	return trial, nil
}

// Simulate plays a scenario on the reference engine. It leaves out the faults that must change nothing.
func Simulate(ctx context.Context, s *scenario.Scenario, options world.Options) (played Simulation) {
	calm := *s
	calm.Steps = slices.DeleteFunc(slices.Clone(s.Steps), func(step scenario.Step) bool {
		return step.RestartEngine != nil || step.WriteFault != nil || step.WatchFault != nil
	})
	options.Limits.Pods = 2 * mostPods
	options.OnNote = func(note world.Note) { played.Decisions = append(played.Decisions, note.Decision) }
	const token = "bcdfghj"
	played.History = simulation.PlayWith(ctx, play.Script{
		Scenario: &calm, Manifests: s.Instantiate(scenario.Instance{Token: token, Scale: 1}), Token: token, Scale: 1, Reaction: time.Second,
	}, options)
	played.State = replay.Final(played.History)
	return played
}
