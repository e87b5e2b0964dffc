package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/internal/explore/oracle"
)

// leastPercent is the share of the mutants that the explorer must catch.
const leastPercent = 80

// undrawn are the areas whose features the explorer does not generate.
var undrawn = []string{"artifact", "artifactgc", "cron", "http", "memo", "resource", "volume"}

// quarry is a mutant that the explorer is set on, and what became of it.
type quarry struct {
	mutant
	// program is the player that holds it.
	program string
	fate    fate
	// err explains stale and broken, and symptoms explain caught.
	err      error
	symptoms oracle.Symptoms
	plays    int
}

// exploreMutants shows generated workflows to the mutants that the simulated cluster can show. No scenario takes part.
func exploreMutants(ctx context.Context, o options, root string, mutants []mutant, out io.Writer) (enough bool, err error) {
	var quarries []*quarry
	for _, m := range mutants {
		if area, _, _ := strings.Cut(m.id, "/"); !m.Embedded && !m.strict && !slices.Contains(undrawn, area) {
			quarries = append(quarries, &quarry{mutant: m})
		}
	}
	if len(quarries) == 0 {
		return false, errors.New("-explore plays in virtual time, and each of these mutants needs the embedded cluster, is advisory or has a feature that is not generated")
	}
	folder, err := os.MkdirTemp("", "wfconform-mutants-")
	if err != nil {
		return false, err
	}
	defer func() { _ = os.RemoveAll(folder) }()

	start := time.Now()
	shared, err := bench{root: root}.buildPlayers(ctx, folder, quarries)
	if err != nil {
		return false, err
	}
	built := time.Now()
	workflows, err := draw(ctx, o.seed, o.workflows)
	if err != nil {
		return false, err
	}
	blaming, err := workflows.calibrate(ctx, shared)
	if err != nil {
		return false, fmt.Errorf("the unchanged engine: %w", err)
	}
	drawn := time.Now()
	_, _ = fmt.Fprintf(out, "Drew %d workflows with seed %d. %d are left out, as the unchanged engine shows a symptom on them.\n\n", len(workflows), o.seed, blaming)
	tryAll(ctx, quarries, cmp.Or(o.jobs, runtime.GOMAXPROCS(0)), workflows.try, func(q *quarry) { _, _ = fmt.Fprintln(out, q.describe()) })
	if ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	summary, enough := tally(quarries)
	took := func(from, to time.Time) time.Duration { return to.Sub(from).Round(time.Second) }
	_, err = fmt.Fprintf(out, "%s\nIt took %s: %s to build, %s to draw and %s to play\n", summary,
		took(start, time.Now()), took(start, built), took(built, drawn), took(drawn, time.Now()))
	return enough, err
}

// buildPlayers gives each quarry a program or a fate. It returns the program that most share, which is sound with no switch on.
func (b bench) buildPlayers(ctx context.Context, folder string, quarries []*quarry) (shared string, err error) {
	board := switchboard{}
	var wired []*quarry
	for _, q := range quarries {
		changed, err := apply(b.root, q.Edits)
		if err != nil {
			q.fate, q.err = stale, err
			continue
		}
		fits, err := board.add(q.id, changed)
		if fits {
			wired = append(wired, q)
		} else if err == nil {
			q.program, err = b.buildPlayer(ctx, folder, changed)
		}
		if err != nil {
			q.fate, q.err = broken, err
		}
	}
	shared, err = b.buildPlayer(ctx, folder, board.changed())
	for _, q := range wired {
		q.program = shared
	}
	return shared, err
}

func (b bench) buildPlayer(ctx context.Context, parent string, changed map[string]string) (string, error) {
	folder, err := os.MkdirTemp(parent, "")
	if err != nil {
		return "", err
	}
	return filepath.Join(folder, "player"), b.build(ctx, folder, changed, []string{"./hack/mutants/player"})
}

// try settles the fate of a quarry that has none yet.
func (s series) try(ctx context.Context, q *quarry) *quarry {
	if q.fate != "" {
		return q
	}
	switch q.symptoms, q.plays, q.err = s.hunt(ctx, q.program, q.id); {
	case q.err != nil:
		q.fate = broken
	case len(q.symptoms) > 0:
		q.fate = caught
	default:
		q.fate = survived
	}
	return q
}

func (q *quarry) describe() string {
	switch q.fate {
	case caught:
		first := q.symptoms[0]
		return fmt.Sprintf("%s: caught by workflow %d\n  %s: %s", q.id, q.plays, first.Kind, strings.Join(strings.Fields(first.Got), " "))
	case survived:
		return fmt.Sprintf("%s: %s\n  %s", q.id, q.fate, strings.TrimSpace(q.Fault))
	}
	return fmt.Sprintf("%s: %s\n  %s", q.id, q.fate, strings.ReplaceAll(strings.TrimSpace(q.err.Error()), "\n", "\n  "))
}

// tally lists the mutants that were not caught, and ends with the count. One that could not be tried is never enough.
func tally(quarries []*quarry) (text string, enough bool) {
	var free []string
	for _, q := range quarries {
		if q.fate != caught {
			free = append(free, fmt.Sprintf("%s: %s", q.id, q.fate))
		}
	}
	count := len(quarries) - len(free)
	percent := 100 * count / len(quarries)
	text = fmt.Sprintf("%s\n%d of %d mutants caught by the explorer: %d%%, and %d%% are required", section("Mutants not caught", free), count, len(quarries), percent, leastPercent)
	return text, percent >= leastPercent && !slices.ContainsFunc(quarries, func(q *quarry) bool { return q.err != nil })
}
