//go:build unix

package programs

import (
	"os/exec"
	"syscall"
)

func bind(command *exec.Cmd) {
	if command.SysProcAttr == nil {
		command.SysProcAttr = &syscall.SysProcAttr{}
	}
	command.SysProcAttr.Setpgid = !command.SysProcAttr.Setsid
	endWithParent(command.SysProcAttr)
}

func detach(command *exec.Cmd) { command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// Kill ends a started command and its process group.
func Kill(command *exec.Cmd) { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
