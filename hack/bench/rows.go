//go:build linux

package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// row is one piece of work, which gives a figure for each of its targets.
type row struct {
	name, work string
	measure    func(*bench, context.Context) ([]figure, error)
}

// figure is a line of the table. met is nil where nothing was measured, or there is no target.
type figure struct {
	target, measured string
	met              *bool
}

func rows() []row {
	return []row{
		{"suite", "Whole suite, reference engine, embedded", (*bench).suite},
		{"argo", "Whole suite, Argo, embedded", (*bench).argoSuite},
		{"simulated", "Whole suite, simulated", (*bench).simulatedSuite},
		{"ready", "Embedded cluster ready", (*bench).ready},
		{"step", "A run of one step", (*bench).oneStep},
		{"second-try", "A second try of one scenario", (*bench).secondTry},
		{"shared", "The scenarios that the last release has too, on Argo", (*bench).sharedOnArgo},
		{"simulate", "`simulate`, with ten times the work", (*bench).simulateGrowth},
		{"chain", "A chain of 20 steps", (*bench).chain},
		{"workflows", "50 workflows of 4 parallel steps", (*bench).workflows},
		{"fan-out", "A fan-out of 100 steps, then 1,000", (*bench).fanOut},
		{"scenarios", "200 scenarios, then 2,000", (*bench).scenarios},
		{"explore", "Exploring Argo, pods with no init container", exploreArgo("argo-initless")},
		{"explore-default", "Exploring Argo, its default pods", exploreArgo("argo")},
		{"explore-simulated", "Exploring, simulated", (*bench).exploreSimulated},
	}
}

func rowNames() (names []string) {
	for _, r := range rows() {
		names = append(names, r.name)
	}
	return names
}

func chooseRows(list string) ([]row, error) {
	if list == "" {
		return rows(), nil
	}
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.Contains(rowNames(), name) {
			return nil, fmt.Errorf("there is no row %q: the rows are %s", name, strings.Join(rowNames(), ", "))
		}
	}
	return slices.DeleteFunc(rows(), func(r row) bool { return !slices.Contains(names, r.name) }), nil
}

func judged(target string, met bool, format string, args ...any) figure {
	return figure{target, fmt.Sprintf(format, args...), &met}
}

func (b *bench) wholeSuite(ctx context.Context, label string, args ...string) (*outcome, error) {
	return b.run(ctx, label, append(args, "--focus", b.focus)...)
}

// within judges the time of a whole suite.
func within(limit float64, o *outcome) figure {
	return judged(fmt.Sprintf("At most %.0f s", limit), o.seconds <= limit, "%.1f s for %s", o.seconds, o.tally())
}

func (b *bench) suite(ctx context.Context) ([]figure, error) {
	o, err := b.wholeSuite(ctx, "Whole suite, reference engine", "--cluster", "embedded")
	if err != nil {
		return nil, err
	}
	var summed float64
	for _, s := range o.report.Scenarios {
		summed += s.DurationSeconds
	}
	return []figure{
		within(150, o),
		judged("At most a tenth of its scenarios' summed time", o.seconds <= summed/10, "1/%.1f of %.0f s", summed/o.seconds, summed),
		judged("Under 2 GiB in all", o.peakBytes < 2<<30, "%s", mebibytes(o.peakBytes)),
	}, nil
}

func (b *bench) argoSuite(ctx context.Context) ([]figure, error) {
	if b.argoDir == "" {
		return []figure{{target: "At most 600 s", measured: noArgo}}, nil
	}
	o, err := b.wholeSuite(ctx, "Whole suite, Argo "+b.argoVersion, b.argoFlags("argo")...)
	if err != nil {
		return nil, err
	}
	return []figure{within(600, o)}, nil
}

func (b *bench) simulatedSuite(ctx context.Context) ([]figure, error) {
	o, err := b.wholeSuite(ctx, "Whole suite, simulated", "--cluster", "simulated")
	if err != nil {
		return nil, err
	}
	return []figure{within(5, o)}, nil
}
