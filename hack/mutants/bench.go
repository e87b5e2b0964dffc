package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
)

const (
	// playLimit ends a simulation whose engine loops inside one reconciliation, where virtual time stands still.
	playLimit = 10 * time.Minute
	// cleanUpLimit is how long an interrupted run gets to remove its cluster.
	cleanUpLimit = time.Minute
)

// bench builds the engine with some files changed, and plays scenarios against it. Plays may run concurrently.
type bench struct {
	// root is the repository's, and bin holds the unchanged programs. fixtures is empty for the built-in suite.
	root, bin, fixtures string
	// out keeps the reports of the embedded cluster, unless it is empty.
	out string
	// building has one place. Builds side by side would starve the clusters that are playing.
	building chan struct{}
	// shared, unless nil, spares most simulated rounds a build.
	shared *simulator
}

// round is a set of scenarios, and how to play them.
type round struct {
	// name is that of its report's folder, and of the switch to turn on: the mutant's id, if it has one.
	name             string
	scenarios        []*scenario.Scenario
	embedded, strict bool
	// repeat applies to the embedded cluster, as a simulation always goes the same way.
	repeat int
}

// verdict is what became of a scenario in a round.
type verdict struct {
	ID       string
	Outcome  judge.Outcome
	Reason   string
	Findings []judge.Finding
	// repeats is how often it was to be played, and spared how many of those did not fail.
	repeats, spared int
}

func (b bench) play(ctx context.Context, changed map[string]string, r round) ([]verdict, error) {
	folder, err := os.MkdirTemp("", "wfconform-mutant-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	if r.embedded {
		if err := b.gatherPrograms(ctx, folder, changed); err != nil {
			return nil, err
		}
		return b.run(ctx, b.bin, folder, cmp.Or(b.out, folder), r)
	}
	bin := folder
	if b.shared.serves(changed, r) {
		bin = b.shared.folder
	} else if err := b.buildSimulator(ctx, folder, changed); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, playLimit)
	defer cancel()
	r.repeat = 1
	return b.run(ctx, bin, folder, folder, r)
}

// run calls the wfconform in bin, which finds the other programs in folder, and writes its report below out.
func (b bench) run(ctx context.Context, bin, folder, out string, r round) ([]verdict, error) {
	out = filepath.Join(out, r.name)
	start := time.Now()
	command := b.command(ctx, filepath.Join(bin, "wfconform"), "run", "--cluster", clusterName(r.embedded), "--out", out,
		"--focus", exactly(r.scenarios), "--repeat", strconv.Itoa(r.repeat), fmt.Sprintf("--strict=%t", r.strict))
	if b.fixtures != "" {
		command.Args = append(command.Args, "--fixtures", b.fixtures)
	}
	command.Env = append(os.Environ(), programs.DirVariable+"="+folder, switchVariable+"="+r.name)
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(os.Interrupt) }, cleanUpLimit
	// The exit status of a run with a report says only what the report does.
	output, runErr := command.CombinedOutput()
	report, err := reports.Read(filepath.Join(out, reports.JSONFile))
	if err != nil || report.StartedAt.Before(start.Truncate(time.Second)) { // -out may hold an earlier run's
		return nil, fmt.Errorf("wfconform run wrote no report: %w\n%s", errors.Join(runErr, ctx.Err(), err), output)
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

func (b bench) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, name, args...)
	command.Dir = b.root
	return command
}

// outputOf runs a command. If that fails, the error has its standard error.
func outputOf(command *exec.Cmd) ([]byte, error) {
	output, err := command.Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return nil, fmt.Errorf("%s: %w\n%s", filepath.Base(command.Path), err, bytes.TrimSpace(exit.Stderr))
	}
	return output, err
}
