package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/internal/programs"
)

// playLimit ends a simulation whose engine loops inside one reconciliation, where virtual time stands still.
const playLimit = 10 * time.Minute

// bench builds the engine with some files changed, and plays scenarios against it.
type bench struct {
	// root is the repository's, and bin holds the unchanged programs.
	root, bin, fixtures string
}

// round is a set of scenarios, and how to play them.
type round struct {
	ids              []string
	embedded, strict bool
}

// verdict is the part of a report's entry that a trial needs.
type verdict struct {
	ID       string          `json:"id"`
	Outcome  judge.Outcome   `json:"outcome"`
	Reason   string          `json:"reason"`
	Findings []judge.Finding `json:"findings"`
}

func (b bench) play(ctx context.Context, changed map[string]string, r round) ([]verdict, error) {
	folder, err := os.MkdirTemp("", "wfconform-mutant-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	overlay, err := writeOverlay(folder, changed)
	if err != nil {
		return nil, err
	}
	packages, play := []string{"./hack/mutants/play"}, b.simulated
	if r.embedded {
		packages, play = []string{"./cmd/wfconform-engine", "./cmd/wfconform-executor"}, b.embedded
	}
	build := b.command(ctx, "go", append([]string{"build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlay, "-o", folder}, packages...)...)
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build: %w\n%s", err, bytes.TrimSpace(output))
	}
	data, err := play(ctx, folder, []string{"--fixtures", b.fixtures, "--focus", exactly(r.ids), fmt.Sprintf("--strict=%t", r.strict)})
	if err != nil {
		return nil, err
	}
	var report struct {
		Aborted   string    `json:"aborted"`
		Scenarios []verdict `json:"scenarios"`
	}
	if err := json.Unmarshal(data, &report); err != nil {
		return nil, fmt.Errorf("read the report: %w", err)
	}
	if report.Aborted != "" {
		return nil, fmt.Errorf("the run ended early: %s", report.Aborted)
	}
	return report.Scenarios, nil
}

func (b bench) simulated(ctx context.Context, folder string, flags []string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, playLimit)
	defer cancel()
	report, err := b.command(ctx, filepath.Join(folder, "play"), flags...).Output()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		return nil, fmt.Errorf("play: %w\n%s", errors.Join(err, ctx.Err()), exit.Stderr)
	}
	return report, err
}

func (b bench) embedded(ctx context.Context, folder string, flags []string) ([]byte, error) {
	for _, name := range []string{programs.Cluster, programs.Sandbox} {
		if err := os.Symlink(filepath.Join(b.bin, name), filepath.Join(folder, name)); err != nil {
			return nil, err
		}
	}
	out := filepath.Join(folder, "report")
	run := b.command(ctx, filepath.Join(b.bin, "wfconform"), append([]string{"run", "--cluster", "embedded", "--out", out}, flags...)...)
	run.Env = append(os.Environ(), programs.DirVariable+"="+folder)
	// The exit status of a run with a report says only what the report does.
	output, runErr := run.CombinedOutput()
	report, err := os.ReadFile(filepath.Join(out, "report.json"))
	if err != nil {
		return nil, fmt.Errorf("wfconform run: %w\n%s", errors.Join(runErr, err), output)
	}
	return report, nil
}

func (b bench) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, name, args...)
	command.Dir = b.root
	return command
}

// exactly returns a regular expression that matches the ids and nothing else.
func exactly(ids []string) string {
	quoted := make([]string, len(ids))
	for i, id := range ids {
		quoted[i] = regexp.QuoteMeta(id)
	}
	return "^(" + strings.Join(quoted, "|") + ")$"
}
