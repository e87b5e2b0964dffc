package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
)

// cleanUpLimit is how long an interrupted run gets to remove its cluster.
const cleanUpLimit = time.Minute

func (b bench) embedded(ctx context.Context, folder string, changed map[string]string, r round) ([]verdict, error) {
	if err := b.gatherPrograms(ctx, folder, changed); err != nil {
		return nil, err
	}
	out := filepath.Join(cmp.Or(b.out, folder), r.name)
	file := filepath.Join(out, reports.JSONFile)
	start := time.Now()
	run := b.command(ctx, filepath.Join(b.bin, "wfconform"), "run", "--cluster", "embedded", "--out", out, "--fixtures", b.fixtures,
		"--focus", exactly(r.scenarios), "--repeat", strconv.Itoa(r.repeat), fmt.Sprintf("--strict=%t", r.strict))
	run.Env = append(os.Environ(), programs.DirVariable+"="+folder)
	run.Cancel, run.WaitDelay = func() error { return run.Process.Signal(os.Interrupt) }, cleanUpLimit
	// The exit status of a run with a report says only what the report does.
	output, runErr := run.CombinedOutput()
	report, err := reports.Read(file)
	if err != nil || report.StartedAt.Before(start.Truncate(time.Second)) { // -out may hold an earlier run's
		return nil, fmt.Errorf("wfconform run wrote no report: %w\n%s", errors.Join(runErr, err), output)
	}
	if report.Aborted != "" {
		return nil, fmt.Errorf("the run ended early: %s", report.Aborted)
	}
	verdicts := make([]verdict, len(report.Scenarios))
	for i, s := range report.Scenarios {
		verdicts[i] = verdictOf(s, r.repeat)
	}
	return verdicts, nil
}

// gatherPrograms builds the programs that the changes reach, and links to the others.
func (b bench) gatherPrograms(ctx context.Context, folder string, changed map[string]string) error {
	var packages []string
	for _, name := range []string{"wfconform-engine", "wfconform-executor"} {
		reached, err := b.reaches(ctx, changed, "./cmd/"+name)
		if reached {
			packages = append(packages, "./cmd/"+name)
		} else if err == nil {
			err = b.link(folder, name)
		}
		if err != nil {
			return err
		}
	}
	if err := errors.Join(b.link(folder, programs.Cluster), b.link(folder, programs.Sandbox)); err != nil || len(changed) == 0 {
		return err
	}
	if len(packages) == 0 {
		return errors.New("its edits reach neither the engine's program nor the executor")
	}
	b.building <- struct{}{}
	defer func() { <-b.building }()
	return b.build(ctx, folder, changed, packages)
}

func (b bench) link(folder, program string) error {
	path := filepath.Join(b.bin, program)
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("run `make build` first: %w", err)
	}
	return os.Symlink(path, filepath.Join(folder, program))
}

// reaches reports whether a program is built from any package with a changed file.
func (b bench) reaches(ctx context.Context, changed map[string]string, program string) (bool, error) {
	if len(changed) == 0 {
		return false, nil
	}
	output, err := outputOf(b.command(ctx, "go", "list", "-buildvcs=false", "-deps", "-f", "{{.Dir}}", program))
	folders := strings.Split(string(output), "\n")
	for file := range changed {
		if slices.Contains(folders, filepath.Dir(file)) {
			return true, nil
		}
	}
	return false, err
}

// verdictOf counts the repeats that did not fail. A failed play is never run again, so each is one repeat.
func verdictOf(s reports.Scenario, repeats int) verdict {
	v := verdict{ID: s.ID, Outcome: s.Outcome, Reason: s.Reason, Findings: s.Findings, repeats: repeats, spared: repeats}
	for _, play := range s.Plays {
		if play.Outcome == judge.Failed {
			v.spared--
		}
	}
	return v
}

// exactly returns a regular expression that matches the scenarios' ids and nothing else.
func exactly(scenarios []*scenario.Scenario) string {
	quoted := make([]string, len(scenarios))
	for i, s := range scenarios {
		quoted[i] = regexp.QuoteMeta(s.ID)
	}
	return "^(" + strings.Join(quoted, "|") + ")$"
}
