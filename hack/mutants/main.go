// Mutants puts one fault at a time into the reference engine, and shows which scenarios catch it.
// Run it from the repository's root. See docs/mutants.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"syscall"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/harness/rules"
)

// builtInFixtures holds the scenarios that mutants name, whichever are played.
const builtInFixtures = "fixtures"

type options struct {
	bin, fixtures, focus, out string
	embedded, survey          bool
	show, repeat, jobs        int
	// patterns select mutants by id. With none, all are tried.
	patterns []string
}

func main() {
	var o options
	flag.StringVar(&o.bin, "bin", "bin", "the `folder` of the built programs, for the embedded cluster")
	flag.StringVar(&o.fixtures, "fixtures", builtInFixtures, "the `folder` of scenarios")
	flag.StringVar(&o.focus, "focus", "", "a `regexp` for the ids of the scenarios to play")
	flag.BoolVar(&o.embedded, "embedded", false, "try every mutant on the embedded cluster")
	flag.BoolVar(&o.survey, "survey", false, "also show each simulated mutant the scenarios that none has failed yet, and list those left")
	flag.IntVar(&o.repeat, "repeat", 1, "how often the embedded cluster plays each scenario against a mutant; it must fail every time")
	flag.IntVar(&o.jobs, "jobs", 0, "how many mutants to try at a time (default: one for each core, or two on the embedded cluster)")
	flag.StringVar(&o.out, "out", "", "a `folder` in which to keep the embedded cluster's reports")
	flag.IntVar(&o.show, "show", 5, "how many of a mutant's failed scenarios to show")
	flag.Parse()
	o.patterns = flag.Args()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	allCaught, err := run(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(2)
	}
	if !allCaught {
		os.Exit(1)
	}
}

func run(ctx context.Context, o options) (allCaught bool, err error) {
	if o.repeat < 1 || o.jobs < 0 {
		return false, errors.New("-repeat must be at least 1, and -jobs cannot be negative")
	}
	mutants, err := o.mutants()
	if err != nil {
		return false, err
	}
	if o.repeat > 1 && !slices.ContainsFunc(mutants, func(m mutant) bool { return m.Embedded }) {
		return false, errors.New("-repeat needs an embedded mutant or -embedded, as a simulation always goes the same way")
	}
	c, err := o.court()
	if err != nil {
		return false, err
	}
	if err := c.playSound(ctx, mutants); err != nil {
		return false, err
	}
	var trials []trial
	// Simulations keep every core busy, which would spoil a real cluster's timing. Those come afterwards, and mostly wait.
	for _, embedded := range []bool{false, true} {
		batch, jobs := slices.DeleteFunc(slices.Clone(mutants), func(m mutant) bool { return m.Embedded != embedded }), runtime.GOMAXPROCS(0)
		if embedded {
			jobs *= 2
		}
		c.tryAll(ctx, batch, cmp.Or(o.jobs, jobs), func(t trial) {
			fmt.Println(c.describe(t, max(o.show, 0)))
			trials = append(trials, t)
		})
	}
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	summary, allCaught := c.summary(trials)
	fmt.Println(summary)
	return allCaught, nil
}

func (o options) mutants() ([]mutant, error) {
	list, err := rules.BuiltIn()
	if err != nil {
		return nil, err
	}
	scenarios, err := scenario.LoadPath(builtInFixtures)
	if err != nil {
		return nil, fmt.Errorf("read the scenarios, from the repository's root: %w", err)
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

func (o options) court() (*court, error) {
	focus, err := regexp.Compile(o.focus)
	if err != nil {
		return nil, fmt.Errorf("-focus: %w", err)
	}
	scenarios, err := scenario.LoadPath(o.fixtures)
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
	return &court{root: b.root, play: b.play, scenarios: scenarios, repeat: o.repeat, survey: o.survey}, nil
}
