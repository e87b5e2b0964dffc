package programs

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

var shellScript = regexp.MustCompile(`^#! *(/bin/|/usr/bin/env +)sh\s`)

// machines has the types of processor for which there is a Linux archive.
var machines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}

// ReadForPods reads a program that is to run on busybox beside the wfconform of ForPods, or says why it cannot.
func ReadForPods(program string) ([]byte, error) {
	_, architecture, err := ForPods()
	if err != nil {
		return nil, err
	}
	// The Linux archive holds the others too.
	if other := os.Getenv(PodProgramVariable); other != "" && slices.Contains(Others(), filepath.Base(program)) {
		program = filepath.Join(filepath.Dir(other), filepath.Base(program))
	}
	file, err := exec.LookPath(program)
	if err != nil {
		return nil, err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if fault := unfitForPods(content, architecture); fault != "" {
		return nil, fmt.Errorf("%s %s: it must be a static Linux program for %s, or a script for /bin/sh", file, fault, architecture)
	}
	return content, nil
}

func unfitForPods(content []byte, architecture string) string {
	if shellScript.Match(content) {
		return ""
	}
	switch program, err := elf.NewFile(bytes.NewReader(content)); {
	case err != nil:
		return "is no Linux program"
	case slices.ContainsFunc(program.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }):
		return "needs shared libraries"
	case machines[architecture] != elf.EM_NONE && machines[architecture] != program.Machine:
		return "is for another type of processor"
	}
	return ""
}
