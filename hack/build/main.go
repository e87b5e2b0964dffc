// Command build is behind `make build` and `make dist`. Run it from the repository's root.
//
//	build                    the programs, into bin/
//	build dist OS/ARCH...    an archive for each platform, into dist/
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/wfconform/wfconform/harness/programs"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	build := checkedOut(".")
	switch {
	case len(args) == 0:
		return buildForDevelopment(build)
	case len(args) > 1 && args[0] == "dist":
		return distribute(build, args[1:])
	}
	return errors.New("usage: build [dist OS/ARCH...]")
}

// buildForDevelopment leaves the cluster's program without a stamp: it takes longer to link than all
// the others together, and few commits change it.
func buildForDevelopment(build programs.Build) error {
	if _, err := os.Stat(filepath.Join("bin", programs.Cluster)); err != nil {
		fmt.Fprintln(os.Stderr, "The first build compiles Kubernetes, which takes some minutes.")
	}
	if err := compile(host(), "bin", programs.Build{}, programs.Cluster); err != nil {
		return err
	}
	small := []string{programs.CLI, programs.Engine, programs.Sandbox}
	if host().system == "linux" {
		small = append(small, programs.Executor)
	}
	return compile(host(), "bin", build, small...)
}
