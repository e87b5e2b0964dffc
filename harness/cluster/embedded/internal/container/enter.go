//go:build linux

package container

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// Enter runs a command inside a running container and returns its exit code.
// It stays to reap the command, because a container cannot end while one of its
// processes is unreaped. So the Runtime cancels by hanging up, never by a kill.
func Enter() int {
	runtime.LockOSThread() // Only this thread joins the namespaces.
	control := controlSocket()
	syscall.CloseOnExec(targetFD)
	var command Command
	if err := json.NewDecoder(control).Decode(&command); err != nil {
		return refuse(control, err)
	}
	pid, err := startInside(command)
	if err != nil {
		return refuse(control, err)
	}
	_ = json.NewEncoder(control).Encode(reply{PID: pid})
	go func() {
		_, _ = io.Copy(io.Discard, control)
		_ = unix.Kill(-pid, unix.SIGKILL)
	}()
	var status syscall.WaitStatus
	for {
		if _, err := syscall.Wait4(pid, &status, 0, nil); !errors.Is(err, unix.EINTR) {
			return ExitCode(status)
		}
	}
}

func startInside(command Command) (int, error) {
	if err := unix.Unshare(unix.CLONE_FS); err != nil {
		return 0, fmt.Errorf("detach from the other threads: %w", err)
	}
	if err := unix.Setns(targetFD, namespaces); errors.Is(err, unix.ESRCH) {
		return 0, errEnded
	} else if err != nil {
		return 0, fmt.Errorf("enter the container: %w", err)
	}
	unix.Umask(0o022)
	program, err := command.locate()
	if err != nil {
		return 0, err
	}
	// A Go program cannot join a user namespace, so the command gets a twin of the container's.
	pid, err := syscall.ForkExec(program, command.Args, &syscall.ProcAttr{
		Env:   command.Env,
		Files: []uintptr{0, 1, 2},
		Sys: &syscall.SysProcAttr{
			Unshareflags: unix.CLONE_NEWUSER,
			UidMappings:  MapTo(command.UID, 0),
			GidMappings:  MapTo(command.GID, 0),
			Setsid:       true,
		},
	})
	if err != nil {
		return 0, fmt.Errorf("exec: %q: %w", command.Args[0], err)
	}
	return pid, nil
}
