//go:build linux

package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
)

// isolate runs a command in a network namespace that reaches one loopback address of the host, and
// returns its exit code. isolateInside listens on that address in the namespace and hands the
// listener over, and this side forwards its connections.
//
// args are the launcher's PID, the address, and the command. If the launcher dies, so does the command.
func isolate(args []string) (int, error) {
	if len(args) < 3 {
		return 0, errors.New("expected a process id, an address and a command")
	}
	runtime.LockOSThread() // The namespace dies with the thread that started it.
	signals := catchSignals()
	if err := exitWithParent(args[0]); err != nil {
		return 0, err
	}
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return 0, fmt.Errorf("make a socket pair: %w", err)
	}
	cmd := insideCommand(args[1:], os.NewFile(uintptr(pair[1]), "handover"))
	if err := cmd.Start(); err != nil {
		return 0, denied(err.Error())
	}
	_ = cmd.ExtraFiles[0].Close()
	listener, err := receiveListener(pair[0])
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return 0, err
	}
	go func() {
		fmt.Fprintln(os.Stderr, "wfconform-sandbox: forward to the cluster:", container.Forward(listener, args[1]))
		os.Exit(1)
	}()
	go relay(signals, cmd.Process)
	_ = cmd.Wait() // The exit code is the result.
	status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus)
	return container.ExitCode(status), nil
}

// insideCommand has a PID namespace too, so that whatever the command starts ends with it.
func insideCommand(args []string, handover *os.File) *exec.Cmd {
	cmd := exec.Command("/proc/self/exe", append([]string{commandInside}, args...)...)
	cmd.Args[0] = os.Args[0]
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.ExtraFiles = []*os.File{handover}
	attr := container.HostAttr()
	attr.Cloneflags |= unix.CLONE_NEWNET
	attr.UidMappings = container.MapTo(os.Geteuid(), os.Geteuid())
	attr.GidMappings = container.MapTo(os.Getegid(), os.Getegid())
	attr.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN, unix.CAP_NET_BIND_SERVICE, unix.CAP_SYS_ADMIN}
	attr.Setsid = true // A signal to our group must reach the command once, not twice.
	cmd.SysProcAttr = attr
	return cmd
}

// exitWithParent watches the whole process. Pdeathsig would fire when one of its threads ends.
func exitWithParent(parent string) error {
	fd, err := unix.PidfdOpen(os.Getppid(), 0)
	if err != nil {
		return fmt.Errorf("watch the launcher: %w", err)
	}
	if strconv.Itoa(os.Getppid()) != parent {
		return errors.New("the launcher has gone")
	}
	go func() {
		for {
			if n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, -1); n > 0 {
				os.Exit(1)
			}
		}
	}()
	return nil
}

// receiveListener reads isolateInside's answer: a listener, or the text of an error.
func receiveListener(socket int) (net.Listener, error) {
	text, rights := make([]byte, 4096), make([]byte, unix.CmsgSpace(4))
	n, rightsLen, _, _, err := unix.Recvmsg(socket, text, rights, unix.MSG_CMSG_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("receive the listener: %w", err)
	}
	messages, err := unix.ParseSocketControlMessage(rights[:rightsLen])
	if err != nil || len(messages) != 1 {
		return nil, denied(string(text[:n]))
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return nil, fmt.Errorf("receive the listener: %w", err)
	}
	return net.FileListener(os.NewFile(uintptr(fds[0]), "listener"))
}

func catchSignals() <-chan os.Signal {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGUSR1, unix.SIGUSR2)
	return signals
}

func relay(signals <-chan os.Signal, process *os.Process) {
	for received := range signals {
		_ = process.Signal(received)
	}
}
