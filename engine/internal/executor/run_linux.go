package executor

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// drainTime is how long output may go on after the command has ended, from a process that left its group.
const drainTime = time.Second

// Run runs the command to its end or to the plan's deadline. It returns the exit code as a shell would give it,
// and the outputs. It reaps every child of this process, as the first process of a container must.
func Run(plan *Plan, command []string, stdout *os.File) (int, *Report, error) {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2)
	defer signal.Stop(signals)

	captured := func() string { return "" }
	if plan.CaptureResult {
		var err error
		if stdout, captured, err = capture(stdout); err != nil {
			return 0, nil, err
		}
	}
	cmd := exec.Command(command[0], command[1:]...)
	if errors.Is(cmd.Err, exec.ErrDot) { // the container's own PATH asks for it
		cmd.Err = nil
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		captured()
		return 0, nil, fmt.Errorf("starting the command: %w", err)
	}
	code := supervise(plan, cmd.Process.Pid, signals)
	report := collect(plan.Outputs)
	if report.Stdout = captured(); plan.ResultPath != "" {
		report.Stdout, _ = readOutput(plan.ResultPath) // a task that was killed has none
	}
	return code, report, nil
}

// supervise passes signals on to the command's process group, and returns when the command has ended.
func supervise(plan *Plan, pid int, signals <-chan os.Signal) int {
	ended := make(chan int, 1)
	go func() { ended <- reapUntil(pid) }()
	send := func(sig syscall.Signal) { _ = syscall.Kill(-pid, sig) } // it fails only if the group is gone
	var term, kill <-chan time.Time
	if !plan.Deadline.IsZero() {
		term = time.After(time.Until(plan.Deadline))
	}
	for {
		select {
		case sig := <-signals:
			send(sig.(syscall.Signal))
		case <-term:
			send(syscall.SIGTERM)
			kill = time.After(time.Duration(plan.GraceSeconds) * time.Second)
		case <-kill:
			send(syscall.SIGKILL)
		case code := <-ended:
			if plan.CaptureResult { // what it left running would hold the pipe open
				send(syscall.SIGKILL)
			}
			return code
		}
	}
}

func reapUntil(pid int) int {
	for {
		var status syscall.WaitStatus
		reaped, err := syscall.Wait4(-1, &status, 0, nil)
		switch {
		case err != nil && !errors.Is(err, syscall.EINTR):
			return FailureCode
		case reaped == pid && status.Signaled():
			return 128 + int(status.Signal())
		case reaped == pid:
			return status.ExitStatus()
		}
	}
}

// capture returns a pipe that copies to stdout, and a function that closes it and returns the end of what passed.
func capture(stdout io.Writer) (*os.File, func() string, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, fmt.Errorf("capturing standard output: %w", err)
	}
	var kept tail
	done := make(chan struct{})
	go func() {
		defer close(done)
		_, _ = io.Copy(io.MultiWriter(&kept, stdout), reader) // it ends at the drain deadline, if not before
	}()
	return writer, func() string {
		_ = writer.Close()
		_ = reader.SetReadDeadline(time.Now().Add(drainTime))
		<-done
		_ = reader.Close()
		return kept.String()
	}, nil
}

// tail keeps the last MaxOutputBytes written to it.
type tail struct{ data []byte }

func (t *tail) Write(p []byte) (int, error) {
	if t.data = append(t.data, p...); len(t.data) > 2*MaxOutputBytes {
		t.data = append(t.data[:0], t.data[len(t.data)-MaxOutputBytes:]...)
	}
	return len(p), nil
}

func (t *tail) String() string { return string(t.data[max(len(t.data)-MaxOutputBytes, 0):]) }

func collect(outputs []Output) *Report {
	report := &Report{Files: map[string]string{}}
	for _, output := range outputs {
		if output.Path == "" {
			continue
		}
		if content, err := readOutput(output.Path); err == nil {
			report.Files[output.Name] = content
		} else if !errors.Is(err, os.ErrNotExist) {
			report.Problem = fmt.Sprintf("output parameter %s: %v", output.Name, err)
		}
	}
	return report
}

func readOutput(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file", path)
	case info.Size() > MaxOutputBytes:
		return "", fmt.Errorf("%s is larger than %d bytes", path, MaxOutputBytes)
	}
	content, err := os.ReadFile(path)
	return string(content), err
}
