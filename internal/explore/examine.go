package explore

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/internal/explore/oracle"
	"github.com/wfconform/wfconform/reports/exploration"
)

// suspect is a candidate on which an engine was seen to go wrong.
type suspect struct {
	*Candidate
	engine *Engine
	oracle exploration.Oracle
	// want is the play that the symptoms are measured against.
	want     *oracle.Observation
	symptoms oracle.Symptoms
	// outvoted reports that the other real engine and the reference engine agree.
	outvoted bool
	// hangsAfter is when a play that stalled went silent, or 0.
	hangsAfter time.Duration
}

// unanswered stands for a candidate of which the cluster gave no sound play.
var unanswered = &suspect{}

func (s *suspect) kind() oracle.Kind { return s.symptoms[0].Kind }

// shown is the trial that goes wrong.
func (s *suspect) shown() *oracle.Trial {
	if s.oracle == exploration.ByRewrite {
		return s.rewritten
	}
	return s.Trial
}

// examine plays a candidate. It returns nil if all was as it should be.
// With two engines and one to ask first, the other is spared its play if that one does as the reference engine.
func (x *explorer) examine(ctx context.Context, c *Candidate, first *Engine) (*suspect, error) {
	found := &suspect{Candidate: c, engine: x.Target, oracle: exploration.ByReference, want: c.Want}
	plays := []probe{{x.Target, c.Trial, c.mayKill}}
	if x.Against != nil {
		plays = append(plays, probe{x.Against, c.Trial, c.mayKill})
	} else if c.rewritten != nil {
		plays = append(plays, probe{x.Target, c.rewritten, c.mayKill})
	}
	observe := x.observeAll
	if x.Against != nil && first != nil {
		observe = func(ctx context.Context, plays []probe) ([]*oracle.Observation, error) {
			return x.observeInTurn(ctx, plays, first)
		}
	}
	seen, err := observe(ctx, plays)
	if slices.Contains(seen, nil) {
		return unanswered, err
	}
	if x.judged.Add(1); len(seen) == 0 {
		return nil, err
	}
	switch found.symptoms = oracle.Compare(c.Want, seen[0]); {
	case x.Against != nil:
		x.weigh(found, seen[0], seen[1])
	case c.rewritten != nil:
		found.oracle, found.want, found.symptoms = exploration.ByRewrite, seen[0], oracle.CompareResults(seen[0], seen[1])
	case slices.ContainsFunc(found.symptoms, func(s oracle.Symptom) bool { return s.Property }):
		found.oracle = exploration.ByProperty
	}
	if len(found.symptoms) == 0 {
		x.causes.noteSound(c.Features)
		return nil, err
	}
	if !x.Virtual {
		for _, each := range seen {
			found.hangsAfter = max(found.hangsAfter, each.SilentFrom)
		}
	}
	if x.Virtual && c.needsLuck(ctx) {
		return unanswered, err
	}
	return found, err
}

// weigh compares two real engines. The reference engine only says which of them to suspect.
func (x *explorer) weigh(found *suspect, ofTarget, ofOther *oracle.Observation) {
	ownSymptoms, otherSymptoms := found.symptoms, oracle.Compare(found.Want, ofOther)
	switch found.oracle = exploration.ByAgainst; {
	case len(found.symptoms) > 0 && len(otherSymptoms) == 0:
		found.outvoted = true
	case len(found.symptoms) == 0:
		found.engine, found.symptoms, found.outvoted = x.Against, otherSymptoms, true
	case found.Invalid():
		found.symptoms = nil
	default:
		// Neither is as the reference engine, and what they share is no difference.
		found.want, found.symptoms = ofOther, oracle.CompareResults(ofOther, ofTarget)
		// Where they part, one of them may still be as the reference engine.
		backwards := oracle.CompareResults(ofTarget, ofOther)
		if backwards.Has(oracle.Hang) || backwards.Overlaps(otherSymptoms) && !found.symptoms.Overlaps(ownSymptoms) {
			found.engine, found.want, found.symptoms = x.Against, ofTarget, backwards
		}
	}
}

type probe struct {
	engine  *Engine
	trial   *oracle.Trial
	mayKill bool
}

// observeAll makes plays side by side. One that is inconclusive gives nil.
func (x *explorer) observeAll(ctx context.Context, probes []probe) ([]*oracle.Observation, error) {
	seen, failures := make([]*oracle.Observation, len(probes)), make([]error, len(probes))
	var playing sync.WaitGroup
	for i, each := range probes {
		playing.Go(func() { seen[i], failures[i] = x.observe(ctx, each) })
	}
	playing.Wait()
	return seen, errors.Join(failures...)
}

// observeInTurn makes the two engines' plays, and returns none if that of the first engine is as the reference engine's.
func (x *explorer) observeInTurn(ctx context.Context, probes []probe, first *Engine) (seen []*oracle.Observation, err error) {
	seen, i := make([]*oracle.Observation, 2), slices.IndexFunc(probes, func(p probe) bool { return p.engine == first })
	if seen[i], err = x.observe(ctx, probes[i]); seen[i] == nil {
		return seen, err
	}
	if len(oracle.Compare(probes[i].trial.Want, seen[i])) == 0 {
		return nil, err
	}
	seen[1-i], err = x.observe(ctx, probes[1-i])
	return seen, err
}

func (x *explorer) observe(ctx context.Context, p probe) (*oracle.Observation, error) {
	if err := x.slots.Acquire(ctx, 1); err != nil {
		return nil, context.Cause(ctx)
	}
	defer x.slots.Release(1)
	play, err := p.engine.Probe(ctx, p.trial.Scenario, p.mayKill)
	if outcome := play.Verdict.Outcome; err != nil || outcome != judge.Passed && outcome != judge.Failed {
		return nil, err
	}
	return oracle.Observe(replay.Final(play.History), play.Verdict), nil
}
