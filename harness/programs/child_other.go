//go:build !unix

package programs

import "os/exec"

// bind can do nothing here: there are no process groups.
func bind(*exec.Cmd) {}

func detach(*exec.Cmd) {}

// Kill ends a started command.
func Kill(command *exec.Cmd) { _ = command.Process.Kill() }
