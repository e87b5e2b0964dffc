//go:build !linux

package child

import "os/exec"

// bind can do nothing here: only Linux ends a child with its parent.
func bind(*exec.Cmd) {}

func detach(*exec.Cmd) {}

// Kill ends a started command.
func Kill(command *exec.Cmd) { _ = command.Process.Kill() }
