package main

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// fate is what became of a mutant.
type fate string

const (
	caught   fate = "caught"
	survived fate = "SURVIVED"
	stale    fate = "NO LONGER APPLIES"
	broken   fate = "DID NOT BUILD OR RUN"
)

// trial is one mutant's result.
type trial struct {
	mutant
	fate fate
	// err explains stale and broken.
	err error
	// catches are the scenarios that it turned from passed to failed, in every repeat.
	catches []verdict
	// misses are the others that it met, which may explain a survival.
	misses []verdict
}

// player is [bench.play].
type player func(ctx context.Context, changed map[string]string, r round) ([]verdict, error)

// court tries mutants against the scenarios that the sound engine passes. Trials may run concurrently.
type court struct {
	root      string
	play      player
	scenarios []*scenario.Scenario
	repeat    int
	// survey also shows a simulated mutant every scenario that is not in failed.
	survey bool
	// sound holds the unchanged engine's outcomes by scenario id, under whether the cluster was embedded.
	sound map[bool]map[string]judge.Outcome
	// failed has as its keys the ids of the scenarios that have caught a mutant.
	failed sync.Map
}

// meantFor reports whether the mutant names a scenario or, if it names none, whether that cites its rule.
func (m mutant) meantFor(s *scenario.Scenario) bool {
	return slices.Contains(m.Scenarios, s.ID) || len(m.Scenarios) == 0 && slices.Contains(s.Rules, m.Rule)
}

// roams reports whether any scenario at all may be the one to catch the mutant.
func (m mutant) roams() bool { return !m.Embedded && len(m.Scenarios) == 0 }

func (c *court) where(keep func(*scenario.Scenario) bool) []*scenario.Scenario {
	return slices.DeleteFunc(slices.Clone(c.scenarios), func(s *scenario.Scenario) bool { return !keep(s) })
}

// playSound plays whatever a mutant may meet against the unchanged engine, strictly, so that a pass holds for any trial.
func (c *court) playSound(ctx context.Context, mutants []mutant) error {
	c.sound = map[bool]map[string]judge.Outcome{false: {}, true: {}}
	for embedded, outcomes := range c.sound {
		wanted := c.where(func(s *scenario.Scenario) bool {
			return slices.ContainsFunc(mutants, func(m mutant) bool {
				return m.Embedded == embedded && (m.meantFor(s) || m.roams() || c.survey && !embedded)
			})
		})
		if len(wanted) == 0 {
			continue
		}
		verdicts, err := c.play(ctx, nil, round{name: "unchanged", scenarios: wanted, embedded: embedded, strict: true, repeat: 1})
		if err != nil {
			return fmt.Errorf("the unchanged engine: %w", err)
		}
		for _, v := range verdicts {
			outcomes[v.ID] = v.Outcome
		}
	}
	return nil
}

func (c *court) try(ctx context.Context, m mutant) trial {
	changed, err := apply(c.root, m.Edits)
	if err != nil {
		return trial{mutant: m, fate: stale, err: err}
	}
	t := c.meet(ctx, m, changed, func(s *scenario.Scenario) bool {
		_, failed := c.failed.Load(s.ID)
		return m.meantFor(s) || c.survey && !m.Embedded && !failed
	})
	if t.fate == survived && m.roams() {
		t = c.meet(ctx, m, changed, func(*scenario.Scenario) bool { return true })
	}
	return t
}

// meet plays a mutant against those of the wanted scenarios that the unchanged engine passes.
func (c *court) meet(ctx context.Context, m mutant, changed map[string]string, wanted func(*scenario.Scenario) bool) trial {
	t := trial{mutant: m, fate: survived}
	passing := c.where(func(s *scenario.Scenario) bool { return wanted(s) && c.sound[m.Embedded][s.ID] == judge.Passed })
	if len(passing) == 0 {
		return t
	}
	verdicts, err := c.play(ctx, changed, round{name: m.id, scenarios: passing, embedded: m.Embedded, strict: m.strict, repeat: c.repeat})
	if err != nil {
		return trial{mutant: m, fate: broken, err: err}
	}
	for _, v := range verdicts {
		if v.Outcome == judge.Failed && v.spared == 0 {
			t.catches = append(t.catches, v)
			c.failed.Store(v.ID, true)
		} else {
			t.misses = append(t.misses, v)
		}
	}
	escaped := c.where(func(s *scenario.Scenario) bool {
		_, failed := t.catch(s.ID)
		return !failed && slices.Contains(m.Scenarios, s.ID)
	})
	if len(t.catches) > 0 && len(escaped) == 0 {
		t.fate = caught
	}
	return t
}

// tryAll tries so many mutants at a time, and hands over what came of them in order, until ctx ends.
func tryAll[Mutant, Result any](ctx context.Context, mutants []Mutant, jobs int, try func(context.Context, Mutant) Result, tried func(Result)) {
	queue, results := make(chan int, len(mutants)), make([]chan Result, len(mutants))
	for i := range mutants {
		results[i] = make(chan Result, 1)
		queue <- i
	}
	close(queue)
	for range jobs {
		go func() {
			for i := range queue {
				if ctx.Err() == nil {
					results[i] <- try(ctx, mutants[i])
				}
				close(results[i])
			}
		}()
	}
	for _, result := range results {
		if r := <-result; ctx.Err() == nil {
			tried(r)
		}
	}
}
