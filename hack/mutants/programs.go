package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/programs"
)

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

// buildSimulator builds wfconform, which has the simulated cluster's engine in it.
func (b bench) buildSimulator(ctx context.Context, folder string, changed map[string]string) error {
	// These are compiled again for each mutant, and optimising them takes longer than it saves.
	const quickly = "=-N -l -dwarf=false"
	return b.build(ctx, folder, changed, []string{"-gcflags=./engine/..." + quickly, "-gcflags=./internal/..." + quickly, "./cmd/wfconform"})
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
