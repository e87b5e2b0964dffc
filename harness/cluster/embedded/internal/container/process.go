//go:build linux

package container

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

var errEnded = errors.New("the container is not running")

// Process is the first process of a running container.
type Process struct {
	pid     int
	handle  *os.File // A pidfd: it cannot come to mean another process, and waiting on it takes no thread.
	conn    syscall.RawConn
	runtime Runtime
	command Command
	confine func(pid int) error
}

// Streams are the standard streams of a command. Each may be nil.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

func adopt(pid int, runtime Runtime, command Command, confine func(int) error) (*Process, error) {
	fd, err := unix.PidfdOpen(pid, unix.PIDFD_NONBLOCK)
	if err != nil {
		_ = unix.Kill(pid, unix.SIGKILL)
		_, _ = unix.Wait4(pid, nil, 0, nil)
		return nil, fmt.Errorf("open the container's process: %w", err)
	}
	handle := os.NewFile(uintptr(fd), "pidfd")
	conn, err := handle.SyscallConn()
	return &Process{pid: pid, handle: handle, conn: conn, runtime: runtime, command: command, confine: confine}, err
}

// PID is the process's id in the caller's namespace.
func (p *Process) PID() int { return p.pid }

// Signal signals the process, unless it has ended.
func (p *Process) Signal(signal syscall.Signal) {
	_ = p.conn.Control(func(fd uintptr) { _ = unix.PidfdSendSignal(int(fd), signal, nil, 0) })
}

// Wait returns the exit code once every process of the container has ended. Call it once.
func (p *Process) Wait() int {
	defer func() { _ = p.handle.Close() }()
	var status syscall.WaitStatus
	err := p.conn.Read(func(uintptr) bool {
		pid, _ := syscall.Wait4(p.pid, &status, syscall.WNOHANG, nil)
		return pid == p.pid
	})
	if err != nil {
		return 255 // What a container runtime reports when it cannot tell.
	}
	return ExitCode(status)
}

// duplicate copies the handle. Wait may close the original at any moment, and its
// number could then be given to another container.
func (p *Process) duplicate() (*os.File, error) {
	var duplicate int
	var err error
	if p.conn.Control(func(fd uintptr) { duplicate, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0) }) != nil {
		return nil, errEnded
	}
	if err != nil {
		return nil, fmt.Errorf("open the container's process: %w", err)
	}
	return os.NewFile(uintptr(duplicate), "pidfd"), nil
}

// Exec runs a command in the container's namespaces, with its user and
// environment, and returns the exit code. The command is killed when ctx ends.
func (p *Process) Exec(ctx context.Context, args []string, streams Streams) (int, error) {
	target, err := p.duplicate()
	if err != nil {
		return 0, err
	}
	defer func() { _ = target.Close() }()
	cmd := p.runtime.command(CommandEnter)
	cmd.Stdout, cmd.Stderr = streams.Out, streams.Err
	cmd.ExtraFiles = []*os.File{target}
	if streams.In != nil {
		// With cmd.Stdin, Wait would block until the caller closes its input.
		in, err := cmd.StdinPipe()
		if err != nil {
			return 0, fmt.Errorf("connect standard input: %w", err)
		}
		go func() {
			_, _ = io.Copy(in, streams.In)
			_ = in.Close()
		}()
	}
	control, err := p.runtime.startControlled(cmd)
	if err != nil {
		return 0, err
	}
	defer func() { _ = control.Close() }()
	defer context.AfterFunc(ctx, func() { _ = control.Close() })()

	command := p.command
	command.Args = args
	_ = send(control, command) // If this fails, so does the read.
	pid, err := readPID(json.NewDecoder(control))
	if err == nil {
		_ = p.confine(pid) // It may have ended already.
	}
	_ = cmd.Wait() // The exit code is the result.
	return cmd.ProcessState.ExitCode(), err
}
