package programs

import (
	"os/exec"
	"syscall"
)

// bind can only detach: nothing here ends a child with its parent.
func bind(command *exec.Cmd) { detach(command) }

func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// Kill ends a started command.
func Kill(command *exec.Cmd) { _ = command.Process.Kill() }
