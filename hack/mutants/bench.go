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
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// playLimit ends a simulation whose engine loops inside one reconciliation, where virtual time stands still.
const playLimit = 10 * time.Minute

// bench builds the engine with some files changed, and plays scenarios against it. Plays may run concurrently.
type bench struct {
	// root is the repository's, and bin holds the unchanged programs.
	root, bin, fixtures string
	// out keeps the reports of the embedded cluster, unless it is empty.
	out string
	// building has one place. Builds side by side would starve the clusters that are playing.
	building chan struct{}
}

// round is a set of scenarios, and how to play them.
type round struct {
	// name is that of its report's folder.
	name             string
	scenarios        []*scenario.Scenario
	embedded, strict bool
	// repeat applies to the embedded cluster, as a simulation always goes the same way.
	repeat int
}

// verdict is what became of a scenario in a round.
type verdict struct {
	ID       string          `json:"id"`
	Outcome  judge.Outcome   `json:"outcome"`
	Reason   string          `json:"reason"`
	Findings []judge.Finding `json:"findings"`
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
		return b.embedded(ctx, folder, changed, r)
	}
	return b.simulated(ctx, folder, changed, r)
}

func (b bench) simulated(ctx context.Context, folder string, changed map[string]string, r round) ([]verdict, error) {
	// These are compiled again for each mutant, and optimising them takes longer than it saves.
	flags := []string{"-gcflags=./engine/...=-N -l -dwarf=false", "-gcflags=./internal/simulation=-N -l -dwarf=false"}
	if err := b.build(ctx, folder, changed, append(flags, "./hack/mutants/play")); err != nil {
		return nil, err
	}
	sources := map[string][]byte{}
	for _, s := range r.scenarios {
		sources[s.ID] = s.Source
	}
	input, err := json.Marshal(sources)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, playLimit)
	defer cancel()
	play := b.command(ctx, filepath.Join(folder, "play"), fmt.Sprintf("-strict=%t", r.strict))
	play.Stdin = bytes.NewReader(input)
	output, err := outputOf(play)
	if err != nil {
		return nil, errors.Join(err, ctx.Err())
	}
	var verdicts []verdict
	if err := json.Unmarshal(output, &verdicts); err != nil {
		return nil, fmt.Errorf("read the verdicts: %w", err)
	}
	return verdicts, nil
}

// build puts programs into a folder. The arguments are further flags of go build, and then the packages.
func (b bench) build(ctx context.Context, folder string, changed map[string]string, arguments []string) error {
	overlay, err := writeOverlay(folder, changed)
	if err != nil {
		return err
	}
	flags := []string{"build", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlay, "-o", folder}
	_, err = outputOf(b.command(ctx, "go", append(flags, arguments...)...))
	return err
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
