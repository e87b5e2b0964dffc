package proc

import (
	"bytes"
	"fmt"
	"path"
	"strings"
)

// Exec runs a program in this process and returns its status: a script in the container's
// files, else a simulated program of that base name, else one that is assumed to succeed.
func (p *Process) Exec(args []string) int {
	p.Step(1)
	if p.programs++; p.programs > MaxProcesses {
		p.Stall(fmt.Sprintf("it passed the limit of %d programs in one process", MaxProcesses))
	}
	if len(args) == 0 {
		return p.AssumeSuccess("the image's own entrypoint")
	}
	if script, interpreter := p.findScript(args[0]); script != "" {
		args = append(append(interpreter, script), args[1:]...)
	}
	program := p.Lookup(args[0])
	if program == nil {
		return p.AssumeSuccess("`" + args[0] + "`")
	}
	return program(p, args)
}

func (p *Process) findScript(name string) (script string, interpreter []string) {
	candidates := []string{p.Abs(name)}
	if !strings.Contains(name, "/") {
		candidates = nil
		for dir := range strings.SplitSeq(p.Env["PATH"], ":") {
			candidates = append(candidates, p.Abs(path.Join(dir, name)))
		}
	}
	for _, candidate := range candidates {
		node, err := p.FS.File(candidate)
		if err != nil {
			continue
		}
		first, _, _ := bytes.Cut(node.Data(), []byte("\n"))
		if line, ok := strings.CutPrefix(string(first), "#!"); ok && strings.TrimSpace(line) != "" {
			return candidate, strings.Fields(line)
		}
		return candidate, []string{"sh"}
	}
	return "", nil
}
