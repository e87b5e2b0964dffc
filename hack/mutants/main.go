// Mutants puts one fault at a time into the reference engine, and shows which scenarios catch it, or whether the explorer does.
// Run it from the repository's root. See docs/development/mutants.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
)

func main() {
	var o options
	flag.StringVar(&o.bin, "bin", "bin", "the `folder` of the built programs, for the embedded cluster")
	flag.StringVar(&o.fixtures, "fixtures", "", "a `folder` of scenarios, in place of the built-in ones and the specs in Go")
	flag.StringVar(&o.focus, "focus", "", "a `regexp` for the ids of the scenarios to play")
	flag.BoolVar(&o.embedded, "embedded", false, "try every mutant on the embedded cluster")
	flag.BoolVar(&o.survey, "survey", false, "also show each simulated mutant the scenarios that none has failed yet, and list those left")
	flag.IntVar(&o.repeat, "repeat", 1, "how often the embedded cluster plays each scenario against a mutant; it must fail every time")
	flag.IntVar(&o.jobs, "jobs", 0, "how many mutants to try at a time (default: one for each core, or two on the embedded cluster)")
	flag.StringVar(&o.out, "out", "", "a `folder` in which to keep the embedded cluster's reports")
	flag.IntVar(&o.show, "show", 5, "how many of a mutant's failed scenarios to show")
	flag.BoolVar(&o.explore, "explore", false, "show the simulated mutants the explorer's workflows, in place of scenarios")
	flag.IntVar(&o.workflows, "workflows", 3600, "how many workflows -explore draws; an optional feature gets a tenth of that")
	flag.Uint64Var(&o.seed, "seed", 1, "the seed with which -explore draws")
	flag.Parse()
	o.patterns = flag.Args()
	flag.Visit(func(f *flag.Flag) { o.given = append(o.given, f.Name) })

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	allCaught, err := tryMutants(ctx, o)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutants:", err)
		os.Exit(2)
	}
	if !allCaught {
		os.Exit(1)
	}
}

func tryMutants(ctx context.Context, o options) (allCaught bool, err error) {
	if err := o.check(); err != nil {
		return false, err
	}
	mutants, err := o.mutants()
	if err != nil {
		return false, err
	}
	if o.explore {
		root, err := os.Getwd()
		if err != nil {
			return false, err
		}
		return exploreMutants(ctx, o, root, mutants, os.Stdout)
	}
	if o.repeat > 1 && !slices.ContainsFunc(mutants, func(m mutant) bool { return m.Embedded }) {
		return false, errors.New("-repeat needs an embedded mutant or -embedded, as a simulation always goes the same way")
	}
	folder, err := os.MkdirTemp("", "wfconform-mutants-")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	c, err := o.court(ctx, folder, mutants)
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
		tryAll(ctx, batch, cmp.Or(o.jobs, jobs), c.try, func(t trial) {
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
