package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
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

// featuresOf has the areas of optional features. Each meets a short series of its own, as `explore --features` draws it.
var featuresOf = map[string][]string{
	"artifact": {"artifacts"}, "artifactgc": {"artifact-gc"}, "cron": {"cron"}, "http": {"http-templates", "data-templates"},
	"memo": {"memoization"}, "resource": {"resource-templates"}, "volume": {"volume-claims", "disruption-budget"},
}

// optionalArea is "" for a mutant of any other area.
func (q *quarry) optionalArea() string {
	if area, _, _ := strings.Cut(q.id, "/"); featuresOf[area] != nil {
		return area
	}
	return ""
}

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
		if !m.Embedded && !m.strict {
			quarries = append(quarries, &quarry{mutant: m})
		}
	}
	if len(quarries) == 0 {
		return false, errors.New("-explore plays in virtual time, and each of these mutants needs the embedded cluster or is advisory")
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
	byArea := map[string][]*quarry{}
	for _, q := range quarries {
		byArea[q.optionalArea()] = append(byArea[q.optionalArea()], q)
	}
	for _, area := range slices.Sorted(maps.Keys(byArea)) {
		if err := huntAll(ctx, o, shared, featuresOf[area], byArea[area], out); err != nil {
			return false, err
		}
	}
	summary, enough := tally(quarries)
	took := func(from, to time.Time) time.Duration { return to.Sub(from).Round(time.Second) }
	_, err = fmt.Fprintf(out, "%s\nIt took %s: %s to build, and %s to draw and play\n", summary, took(start, time.Now()), took(start, built), took(built, time.Now()))
	return enough, err
}

// huntAll draws one series, and settles the fates of some quarries with it.
func huntAll(ctx context.Context, o options, sound string, features []string, quarries []*quarry, out io.Writer) error {
	count := o.workflows
	if features != nil {
		count = max(count/10, 1)
	}
	workflows, err := draw(ctx, o.seed, count, features)
	if err != nil {
		return err
	}
	blaming, err := workflows.calibrate(ctx, sound)
	if err != nil {
		return fmt.Errorf("the unchanged engine: %w", err)
	}
	_, _ = fmt.Fprintf(out, "Drew %d workflows with seed %d. %d are left out, as the unchanged engine shows a symptom on them.\n\n", len(workflows), o.seed, blaming)
	tryAll(ctx, quarries, cmp.Or(o.jobs, runtime.GOMAXPROCS(0)), workflows.try, func(q *quarry) { _, _ = fmt.Fprintln(out, q.describe()) })
	return context.Cause(ctx)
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

// tally lists the mutants that were not caught, and ends with the counts. One that could not be tried is never enough.
// No share is required of the optional areas, of whose fields the explorer draws only some.
func tally(quarries []*quarry) (text string, enough bool) {
	var free []string
	var common, optional struct{ caught, all int }
	for _, q := range quarries {
		count := &common
		if q.optionalArea() != "" {
			count = &optional
		}
		if count.all++; q.fate == caught {
			count.caught++
		} else {
			free = append(free, fmt.Sprintf("%s: %s", q.id, q.fate))
		}
	}
	if text = section("Mutants not caught", free); optional.all > 0 {
		text += fmt.Sprintf("\n%d of %d mutants of optional features caught by the explorer", optional.caught, optional.all)
	}
	if common.all > 0 {
		text += fmt.Sprintf("\n%d of %d mutants caught by the explorer: %d%%, and %d%% are required", common.caught, common.all, 100*common.caught/common.all, leastPercent)
	}
	return text, 100*common.caught >= leastPercent*common.all && !slices.ContainsFunc(quarries, func(q *quarry) bool { return q.err != nil })
}
