//go:build linux

package container

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"

	"golang.org/x/sys/unix"
)

// Runtime starts containers.
type Runtime struct {
	// Sandbox is the path of the sandbox program.
	Sandbox string
	// Network is that of its containers. Default: the machine's.
	Network *Network
}

// Start starts a container, and returns once its command has been executed.
// confine is given the PID before that. Standard output and error go to output.
func (r Runtime) Start(spec Spec, output *os.File, confine func(pid int) error) (*Process, error) {
	cmd := r.command(CommandSpawn, strconv.Itoa(spec.UID), strconv.Itoa(spec.GID))
	cmd.Stdout, cmd.Stderr = output, output
	control, err := r.startControlled(cmd)
	if err != nil {
		return nil, err
	}
	defer func() { _ = control.Close() }()

	replies := json.NewDecoder(control)
	pid, err := readPID(replies)
	_ = cmd.Wait() // Its reply says more than its status.
	if err != nil {
		return nil, err
	}
	process, err := adopt(pid, r, spec.Command, confine)
	if err != nil {
		return nil, err
	}
	if err = confine(pid); err == nil {
		err = launch(control, replies, spec)
	}
	if err != nil {
		process.Signal(unix.SIGKILL)
		process.Wait()
		return nil, err
	}
	return process, nil
}

// launch hands the spec to Init, whose end of the socket closes when it executes the command.
func launch(control io.Writer, replies *json.Decoder, spec Spec) error {
	if err := send(control, spec); err != nil {
		return fmt.Errorf("send the container's spec: %w", err)
	}
	if _, err := readPID(replies); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// send writes a message with no line end after it. A decoder could leave that unread,
// and closing a socket with unread data resets the connection.
func send[T Spec | Command](control io.Writer, message T) error {
	data, err := json.Marshal(message)
	if err == nil {
		_, err = control.Write(data)
	}
	return err
}

func (r Runtime) command(args ...string) *exec.Cmd {
	cmd := exec.Command(r.Sandbox, args...)
	cmd.Env = []string{"GOMAXPROCS=1"} // Fewer threads to start.
	return cmd
}

// startControlled starts cmd with one end of a socket as controlFD, and returns the other.
func (r Runtime) startControlled(cmd *exec.Cmd) (*os.File, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, fmt.Errorf("make a control socket: %w", err)
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "control"), os.NewFile(uintptr(pair[1]), "control")
	defer func() { _ = theirs.Close() }()
	cmd.ExtraFiles = append([]*os.File{theirs}, cmd.ExtraFiles...)
	if err := r.Network.Do(cmd.Start); err != nil {
		_ = ours.Close()
		return nil, fmt.Errorf("start the sandbox: %w", err)
	}
	return ours, nil
}

func readPID(replies *json.Decoder) (int, error) {
	var r reply
	if err := replies.Decode(&r); err != nil {
		return 0, fmt.Errorf("read the sandbox's reply: %w", err)
	}
	if r.Error != "" {
		return 0, errors.New(r.Error)
	}
	return r.PID, nil
}
