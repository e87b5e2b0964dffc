package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness/programs"
)

type platform struct{ system, arch string }

func host() platform { return platform{runtime.GOOS, runtime.GOARCH} }

func (p platform) String() string { return p.system + "/" + p.arch }

// goCommand sets what every build shares. A compiler flag that differed, such as -trimpath, would compile Kubernetes again.
func (p platform) goCommand(args []string, names []string) *exec.Cmd {
	command := exec.Command("go", args...)
	for _, name := range names {
		command.Args = append(command.Args, "./cmd/"+name)
	}
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.system, "GOARCH="+p.arch)
	command.Stderr = os.Stderr
	return command
}

// listPackages gives a line, in the format of `go list -f`, for each package that the programs are made of.
func (p platform) listPackages(format string, names []string) ([]string, error) {
	output, err := p.goCommand([]string{"list", "-buildvcs=false", "-deps", "-f", format}, names).Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n"), nil
}

func compile(p platform, dir string, stamp programs.Build, names ...string) error {
	linkerFlags := "-ldflags=-s -w"
	if stamp != (programs.Build{}) {
		linkerFlags += " " + programs.LinkerFlag(stamp)
	}
	command := p.goCommand([]string{"build", "-v", "-buildvcs=false", linkerFlags, "-o", dir + string(filepath.Separator)}, names)
	command.Stderr = nil
	output, err := command.StderrPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	// Counting takes a second or two, which a warm build is spared.
	total := sync.OnceValue(func() int {
		packages, _ := p.listPackages("{{.ImportPath}}", names) // The build itself reports what is wrong.
		return len(packages)
	})
	showProgress(os.Stderr, output, 10*time.Second, strings.Join(names, ", "), total)
	if err := command.Wait(); err != nil {
		return fmt.Errorf("go build for %s: %w", p, err)
	}
	return nil
}
