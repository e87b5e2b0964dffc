package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/suites"
)

type options struct {
	bin, fixtures, focus, out string
	embedded, survey          bool
	show, repeat, jobs        int
	// explore sets the explorer on the mutants, with so many workflows from a seed.
	explore   bool
	workflows int
	seed      uint64
	// patterns select mutants by id. With none, all are tried.
	patterns []string
	// given names the flags on the command line.
	given []string
}

// check refuses a flag that would have no effect.
func (o options) check() error {
	if o.repeat < 1 || o.workflows < 1 || o.jobs < 0 {
		return errors.New("-repeat and -workflows must be at least 1, and -jobs cannot be negative")
	}
	for _, name := range o.given {
		switch ofExplorer := name == "workflows" || name == "seed"; {
		case ofExplorer && !o.explore:
			return fmt.Errorf("-%s needs -explore", name)
		case o.explore && !ofExplorer && name != "explore" && name != "jobs":
			return fmt.Errorf("-%s does not go with -explore, which plays no scenario", name)
		}
	}
	return nil
}

// builtIn returns the scenario files and the specs in Go. Mutants name these, whichever are played.
func builtIn() ([]*scenario.Scenario, error) { return run.BuiltIn(suites.Specs()) }

func (o options) mutants() ([]mutant, error) {
	list, err := rules.BuiltIn()
	if err != nil {
		return nil, err
	}
	scenarios, err := builtIn()
	if err != nil {
		return nil, err
	}
	all, err := loadMutants(filepath.Join("hack", "mutants"), list, scenarios)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("there is no mutant in hack/mutants: run from the repository's root")
	}
	for i := range all {
		all[i].Embedded = all[i].Embedded || o.embedded
	}
	return choose(all, o.patterns)
}

func choose(all []mutant, patterns []string) ([]mutant, error) {
	if len(patterns) == 0 {
		return all, nil
	}
	chosen := map[string]bool{}
	for _, text := range patterns {
		pattern, err := regexp.Compile(text)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(all, func(m mutant) bool { return pattern.MatchString(m.id) }) {
			return nil, fmt.Errorf("%q matches no mutant's id", text)
		}
		for _, m := range all {
			chosen[m.id] = chosen[m.id] || pattern.MatchString(m.id)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(m mutant) bool { return !chosen[m.id] }), nil
}

// court builds the program that the mutants share, in a folder that must last as long as their trials.
func (o options) court(ctx context.Context, folder string, mutants []mutant) (*court, error) {
	focus, err := regexp.Compile(o.focus)
	if err != nil {
		return nil, fmt.Errorf("-focus: %w", err)
	}
	scenarios, err := builtIn()
	if o.fixtures != "" {
		scenarios, err = scenario.LoadPath(o.fixtures)
	}
	if err != nil {
		return nil, err
	}
	if scenarios = slices.DeleteFunc(scenarios, func(s *scenario.Scenario) bool { return !focus.MatchString(s.ID) }); len(scenarios) == 0 {
		return nil, fmt.Errorf("-focus %q matches no scenario's id", o.focus)
	}
	b := bench{fixtures: o.fixtures, out: o.out, building: make(chan struct{}, 1)}
	if b.root, err = os.Getwd(); err != nil {
		return nil, err
	}
	if b.bin, err = filepath.Abs(o.bin); err != nil {
		return nil, err
	}
	b.shared = b.buildShared(ctx, folder, mutants, os.Stderr)
	return &court{root: b.root, play: b.play, scenarios: scenarios, repeat: o.repeat, survey: o.survey}, nil
}
