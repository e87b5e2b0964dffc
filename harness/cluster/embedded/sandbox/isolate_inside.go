//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
)

const handoverFD = 3

// isolateInside is PID 1 of the namespace. args are the address and the command. It returns the command's exit code.
func isolateInside(args []string) (int, error) {
	if len(args) < 2 {
		return 0, errors.New("expected an address and a command")
	}
	runtime.LockOSThread() // Capabilities belong to a thread.
	signals := catchSignals()
	if err := handOverListener(args[0]); err != nil {
		_, _ = unix.Write(handoverFD, []byte(err.Error())) // isolate reports it.
		return 1, nil
	}
	if err := errors.Join(unix.Close(handoverFD), container.DropInheritedCapabilities()); err != nil {
		return 0, fmt.Errorf("drop privileges: %w", err)
	}
	cmd := exec.Command(args[1], args[2:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	go relay(signals, cmd.Process)
	for { // Orphans come to PID 1, so reap those too.
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, 0, nil)
		if pid == cmd.Process.Pid {
			return container.ExitCode(status), nil
		}
		if err != nil && !errors.Is(err, unix.EINTR) {
			return 0, fmt.Errorf("wait for the command: %w", err)
		}
	}
}

func handOverListener(address string) error {
	if err := container.PrepareHost(); err != nil {
		return err
	}
	if err := container.RaiseLoopback(); err != nil {
		return fmt.Errorf("bring up the loopback interface: %w", err)
	}
	local, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", local)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	conn, err := listener.SyscallConn()
	if err != nil {
		return err
	}
	var sendErr error
	err = conn.Control(func(fd uintptr) {
		sendErr = unix.Sendmsg(handoverFD, []byte{0}, unix.UnixRights(int(fd)), nil, 0)
	})
	return errors.Join(err, sendErr)
}
