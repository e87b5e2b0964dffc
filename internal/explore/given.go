package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/explore/oracle"
)

// Pair holds two started engines against each other, on trials that were not drawn. Its methods may run side by side.
type Pair struct{ x *explorer }

// NewPair takes the engine under test, and that of --against.
func NewPair(target, against *Engine) Pair {
	return Pair{&explorer{Options: Options{Target: target, Against: against}, slots: semaphore.NewWeighted(realSlots / 2)}}
}

// Difference is a scenario that one engine fails.
type Difference struct {
	// Engine is the one that goes wrong, and Got and Want say how.
	Engine    *Engine
	Kind      oracle.Kind
	Got, Want string
	Scenario  *scenario.Scenario
	// Failed counts its failures in the three plays that confirm it.
	Failed int
	// IsShared reports that the other engine fails the scenario too, in another way.
	IsShared bool
}

// ErrUnplayed marks a trial of which an engine gave no sound play. Any other error ends the pair.
var ErrUnplayed = errors.New("it could not be played")

// Compare plays a trial on both engines, and returns nil if they agree. Name finishes the scenario of a difference.
func (p Pair) Compare(ctx context.Context, trial *oracle.Given, name func(*scenario.Scenario)) (*Difference, error) {
	if err := p.x.slots.Acquire(ctx, 1); err != nil {
		return nil, context.Cause(ctx)
	}
	defer p.x.slots.Release(1)
	var seen [2]*oracle.Observation
	var playing errgroup.Group
	for i, engine := range []*Engine{p.x.Target, p.x.Against} {
		playing.Go(func() (err error) {
			seen[i], err = engine.observeGiven(ctx, trial)
			return err
		})
	}
	if err := playing.Wait(); err != nil {
		return nil, err
	}
	found := &suspect{Candidate: &Candidate{Trial: trial.Trial}, engine: p.x.Target, want: trial.Want, symptoms: oracle.Compare(trial.Want, seen[0])}
	if p.x.weigh(found, seen[0], seen[1]); len(found.symptoms) == 0 {
		return nil, nil
	}
	draft := trial.ScenarioFor(found.want, found.symptoms)
	name(draft)
	compiled, err := scenario.Compile(draft)
	if err != nil {
		return nil, fmt.Errorf("%w: the engines differ (%s), but the scenario cannot be written: %w", ErrUnplayed, found.engine.Hide(found.symptoms[0].Got), err)
	}
	return p.confirm(ctx, found, compiled)
}

// observeGiven plays once more if the cluster spoiled the first play.
func (e *Engine) observeGiven(ctx context.Context, trial *oracle.Given) (*oracle.Observation, error) {
	verdict := e.Forecast(ctx, trial.Scenario)
	for tries := 0; tries < 2 && verdict.Outcome != judge.Skipped; tries++ {
		play, err := e.Probe(ctx, trial.Scenario, false)
		if err != nil {
			return nil, err
		}
		if verdict = play.Verdict; verdict.Outcome == judge.Passed || verdict.Outcome == judge.Failed {
			return trial.Observe(replay.Final(play.History), verdict), nil
		}
	}
	return nil, fmt.Errorf("%w on %s: %s", ErrUnplayed, e.Name, e.Hide(verdict.Reason))
}

// confirm drops a difference that does not come back, or that the other engine shows too when it is asked again.
func (p Pair) confirm(ctx context.Context, found *suspect, s *scenario.Scenario) (*Difference, error) {
	failed, isOpen, err := found.engine.failures(ctx, s)
	if err == nil && len(failed) == 0 && isOpen {
		err = fmt.Errorf("%w again on %s, which had differed", ErrUnplayed, found.engine.Name)
	}
	if err != nil || len(failed) == 0 {
		return nil, err
	}
	other := map[*Engine]*Engine{p.x.Target: p.x.Against, p.x.Against: p.x.Target}[found.engine]
	play, err := other.Probe(ctx, s, false)
	isShared := play.Verdict.Outcome == judge.Failed
	if err != nil || isShared && slices.Equal(brokenChecks(play.Verdict), brokenChecks(failed[0].Verdict())) {
		return nil, err
	}
	first, hide := found.symptoms[0], found.engine.Hide
	return &Difference{found.engine, first.Kind, hide(first.Got), hide(first.Want), s, len(failed), isShared}, nil
}

func brokenChecks(verdict judge.Verdict) (checks []string) {
	for _, finding := range verdict.Findings {
		if finding.Blames() {
			checks = append(checks, finding.Check)
		}
	}
	slices.Sort(checks)
	return slices.Compact(checks)
}
