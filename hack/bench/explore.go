//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/wfconform/wfconform/reports/exploration"
)

func exploreArgo(target string) func(*bench, context.Context) ([]figure, error) {
	const least = 100
	return func(b *bench, ctx context.Context) ([]figure, error) {
		if b.argoDir == "" {
			return []figure{{target: rateTarget(least), measured: noArgo}}, nil
		}
		return b.explore(ctx, "Exploring "+target+" "+b.argoVersion, least, 5*time.Minute, b.argoFlags(target)...)
	}
}

func (b *bench) exploreSimulated(ctx context.Context) ([]figure, error) {
	return b.explore(ctx, "Exploring, simulated", 5000, 30*time.Second, "--cluster", "simulated")
}

func rateTarget(least float64) string { return fmt.Sprintf("At least %.0f workflows a minute", least) }

// explore divides by the whole time of the command, in which it also starts, shrinks and confirms.
func (b *bench) explore(ctx context.Context, label string, least float64, length time.Duration, args ...string) ([]figure, error) {
	out, err := os.MkdirTemp(b.scratch, "findings-")
	if err != nil {
		return nil, err
	}
	var output bytes.Buffer
	used, err := meter(b.command(ctx, label, &output, append([]string{"explore", "--out", out, "--seed", "1", "--time", (length / time.Duration(b.shrink)).String()}, args...)))
	var report exploration.Report
	if readErr := exploration.ReadVersioned(filepath.Join(out, exploration.JSONFile), "report", exploration.SchemaVersion, &report); readErr != nil || report.Aborted != "" {
		return nil, failure(label, errors.Join(err, readErr), &output)
	}
	rate := float64(report.Workflows) / used.seconds * 60
	return []figure{judged(rateTarget(least), rate >= least, "%.0f a minute: %d in %.0f s, %d of them drawn; %d new findings",
		rate, report.Workflows, used.seconds, report.Drawn, report.New)}, nil
}
