//go:build linux

package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/reports"
)

const noRelease = "the last release not measured"

// asRelease measures with the last release's programs.
func (b *bench) asRelease(measure func() (*outcome, error)) (*outcome, error) {
	own := b.bin
	defer func() { b.bin = own }()
	b.bin = b.releaseBin
	return measure()
}

func againstRelease(share, own, theirs float64, details string) figure {
	return judged(shareTarget(share), own <= share*theirs, "%.1f s against %.1f s: %.2f%s", own, theirs, own/theirs, details)
}

func shareTarget(share float64) string {
	return fmt.Sprintf("At most %.1f of the last release's time", share)
}

// oneStep takes the medians of runs in turn, as the first reads the programs from the disk.
func (b *bench) oneStep(ctx context.Context) ([]figure, error) {
	const share = 0.5
	if b.releaseBin == "" {
		return []figure{{target: shareTarget(share), measured: noRelease}}, nil
	}
	var own, theirs []float64
	for range b.sized(3) {
		released, err := b.asRelease(func() (*outcome, error) {
			return b.play(ctx, "One step, last release", chain(1), "--cluster", "embedded")
		})
		if err != nil {
			return nil, err
		}
		current, err := b.play(ctx, "One step", chain(1), "--cluster", "embedded")
		if err != nil {
			return nil, err
		}
		own, theirs = append(own, current.seconds), append(theirs, released.seconds)
	}
	return []figure{againstRelease(share, median(own), median(theirs), "")}, nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (b *bench) sharedOnArgo(ctx context.Context) ([]figure, error) {
	const share = 0.7
	switch {
	case b.releaseBin == "":
		return []figure{{target: shareTarget(share), measured: noRelease}}, nil
	case b.argoDir == "":
		return []figure{{target: shareTarget(share), measured: noArgo}}, nil
	}
	focus, err := b.sharedScenarios(ctx)
	if err != nil {
		return nil, err
	}
	args := append(b.argoFlags("argo"), "--focus", focus)
	theirs, err := b.asRelease(func() (*outcome, error) { return b.run(ctx, "Shared scenarios, Argo, last release", args...) })
	if err != nil {
		return nil, err
	}
	own, err := b.run(ctx, "Shared scenarios, Argo", args...)
	if err != nil {
		return nil, err
	}
	return []figure{againstRelease(share, own.seconds, theirs.seconds, fmt.Sprintf(", for %s against %s", own.tally(), theirs.tally()))}, nil
}

// sharedScenarios is a pattern for the ids that both releases have. A report is the one list of them that keeps its format.
func (b *bench) sharedScenarios(ctx context.Context) (string, error) {
	defer func(shown []usage) { b.usages = shown }(b.usages)
	list := func() (*outcome, error) { return b.wholeSuite(ctx, "Listing the scenarios", "--cluster", "simulated") }
	theirs, err := b.asRelease(list)
	if err != nil {
		return "", err
	}
	own, err := list()
	if err != nil {
		return "", err
	}
	return patternOfShared(own.report.Scenarios, theirs.report.Scenarios), nil
}

func patternOfShared(own, theirs []reports.Scenario) string {
	var ids []string
	for _, s := range own {
		if slices.ContainsFunc(theirs, func(other reports.Scenario) bool { return other.ID == s.ID }) {
			ids = append(ids, regexp.QuoteMeta(s.ID))
		}
	}
	return "^(" + strings.Join(ids, "|") + ")$"
}
