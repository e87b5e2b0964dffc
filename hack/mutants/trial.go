package main

import (
	"context"
	"fmt"
	"slices"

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
	// catches are the scenarios that it turned from passed to failed.
	catches []verdict
	// undecided are those that it left inconclusive, which may explain a survival.
	undecided []verdict
}

// player is [bench.play].
type player func(ctx context.Context, changed map[string]string, r round) ([]verdict, error)

// court tries mutants against the scenarios that the sound engine passes.
type court struct {
	root      string
	play      player
	scenarios []*scenario.Scenario
	// sound holds the unchanged engine's outcomes by scenario id, under whether the cluster was embedded.
	sound map[bool]map[string]judge.Outcome
}

// candidates are the ids of the scenarios to try a mutant with. A real cluster plays only those that cite its rule.
func (c *court) candidates(m mutant) []string {
	var ids []string
	for _, s := range c.scenarios {
		if !m.Embedded || slices.Contains(s.Rules, m.Rule) {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

// playSound plays every candidate against the unchanged engine, strictly, so that a pass holds for any trial.
func (c *court) playSound(ctx context.Context, mutants []mutant) error {
	wanted := map[bool][]string{}
	for _, m := range mutants {
		wanted[m.Embedded] = append(wanted[m.Embedded], c.candidates(m)...)
	}
	c.sound = map[bool]map[string]judge.Outcome{false: {}, true: {}}
	for embedded, ids := range wanted {
		if slices.Sort(ids); len(ids) == 0 {
			continue
		}
		verdicts, err := c.play(ctx, nil, round{ids: slices.Compact(ids), embedded: embedded, strict: true})
		if err != nil {
			return fmt.Errorf("the unchanged engine: %w", err)
		}
		for _, v := range verdicts {
			c.sound[embedded][v.ID] = v.Outcome
		}
	}
	return nil
}

func (c *court) try(ctx context.Context, m mutant) trial {
	changed, err := apply(c.root, m.Edits)
	if err != nil {
		return trial{mutant: m, fate: stale, err: err}
	}
	passing := slices.DeleteFunc(c.candidates(m), func(id string) bool { return c.sound[m.Embedded][id] != judge.Passed })
	if len(passing) == 0 {
		return trial{mutant: m, fate: survived}
	}
	verdicts, err := c.play(ctx, changed, round{ids: passing, embedded: m.Embedded, strict: m.strict})
	if err != nil {
		return trial{mutant: m, fate: broken, err: err}
	}
	t := trial{mutant: m, fate: survived}
	for _, v := range verdicts {
		switch v.Outcome {
		case judge.Failed:
			t.fate, t.catches = caught, append(t.catches, v)
		case judge.Inconclusive:
			t.undecided = append(t.undecided, v)
		}
	}
	return t
}
