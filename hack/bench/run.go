//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
)

// outcome is what one `wfconform run` did and cost.
type outcome struct {
	usage
	report *reports.Report
	// plays holds the last play of each scenario that had one.
	plays []play
}

type play struct {
	scenario *scenario.Scenario
	history  *history.History
}

// run runs wfconform. Scenarios may fail in it, but it must get to the end.
func (b *bench) run(ctx context.Context, label string, args ...string) (*outcome, error) {
	out, err := os.MkdirTemp(b.scratch, "report-")
	if err != nil {
		return nil, err
	}
	var output bytes.Buffer
	o := &outcome{}
	o.usage, err = meter(b.command(ctx, label, &output, slices.Concat([]string{"run", "--out", out}, args)))
	if readErr := o.read(out); readErr != nil || o.report.Aborted != "" {
		return nil, failure(label, errors.Join(err, readErr), &output)
	}
	o.label = label
	b.usages = append(b.usages, o.usage)
	return o, nil
}

// command announces a call of wfconform.
func (b *bench) command(ctx context.Context, label string, output *bytes.Buffer, args []string) *exec.Cmd {
	fmt.Fprintf(os.Stderr, "%s  %s\n", time.Now().Format(time.TimeOnly), label)
	command := exec.CommandContext(ctx, filepath.Join(b.bin, "wfconform"), args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), "WFCONFORM_BIN="+b.bin), output, output
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) } // so that it removes its cluster
	return command
}

func failure(label string, err error, output *bytes.Buffer) error {
	return fmt.Errorf("%s: %w\n%s", label, err, output.Bytes()[max(output.Len()-2000, 0):])
}

func (o *outcome) read(out string) (err error) {
	if o.report, err = reports.Read(filepath.Join(out, reports.JSONFile)); err != nil {
		return err
	}
	for _, entry := range o.report.Scenarios {
		if len(entry.Plays) == 0 {
			continue
		}
		source, err := os.ReadFile(filepath.Join(out, entry.Source))
		if err != nil {
			return err
		}
		s, parseErr := scenario.Parse(entry.ID, entry.Source, source)
		h, readErr := history.ReadFile(filepath.Join(out, entry.Plays[len(entry.Plays)-1].History))
		if err := errors.Join(parseErr, readErr); err != nil {
			return err
		}
		o.plays, o.pods = append(o.plays, play{s, h}), o.pods+len(replay.Final(h).Pods)
	}
	return nil
}

// play runs a workload. Its figures count only if every scenario passes at the first try.
func (b *bench) play(ctx context.Context, label string, work workload, args ...string) (*outcome, error) {
	folder, err := b.folderOf(work)
	if err != nil {
		return nil, err
	}
	o, err := b.run(ctx, label, append(args, "--fixtures", folder)...)
	if err != nil {
		return nil, err
	}
	for _, s := range o.report.Scenarios {
		if s.Outcome != judge.Passed {
			return nil, fmt.Errorf("%s: a scenario is %s: %s %v", label, s.Outcome, s.Reason, s.Findings)
		} else if len(s.Plays) > 1 {
			return nil, fmt.Errorf("%s: a scenario had to run again: %s", label, s.Plays[0].Reason)
		}
	}
	return o, nil
}

func (b *bench) folderOf(work workload) (string, error) {
	folder, err := os.MkdirTemp(b.scratch, "fixtures-")
	if err != nil {
		return "", err
	}
	return folder, work.writeTo(folder)
}

func (work workload) writeTo(folder string) error {
	for i, s := range work {
		text, err := scenario.Write(s, nil)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("work-%d.yaml", i)), text, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// tally counts the scenarios by outcome, since a time means little without that.
func (o *outcome) tally() string {
	counts := map[string]int{}
	for _, s := range o.report.Scenarios {
		if s.Expected {
			counts["failed as known"]++
		} else {
			counts[string(s.Outcome)]++
		}
	}
	var parts []string
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[outcome], outcome))
	}
	return fmt.Sprintf("%d scenarios (%s)", len(o.report.Scenarios), strings.Join(parts, ", "))
}
