package embedded

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

// sandboxCommand runs the sandbox in a process group of its own, so that Ctrl-C
// reaches only this process, which decides when the rest may end.
func sandboxCommand(ctx context.Context, sandbox string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, sandbox, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// Check reports whether this machine can host the cluster. The error carries the remedy.
func Check(ctx context.Context, sandbox string) error {
	output, err := sandboxCommand(ctx, sandbox, wire.CommandCheck).CombinedOutput()
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case len(output) == 0:
		return fmt.Errorf("run the sandbox program: %w", err)
	}
	return errors.New(string(bytes.TrimSpace(output)))
}

// Isolated prepares a command to run in a network namespace that reaches only
// serverURL, which must be on loopback. The caller sets its environment and
// streams, and starts it. Signals are passed on, and death by one shows as exit
// status 128 plus its number. The command and all that it starts die with this process.
func Isolated(sandbox, serverURL string, command []string) (*exec.Cmd, error) {
	if len(command) == 0 {
		return nil, errors.New("no command to isolate")
	}
	address, err := loopbackAddress(serverURL)
	if err != nil {
		return nil, err
	}
	args := append([]string{wire.CommandIsolate, strconv.Itoa(os.Getpid()), address}, command...)
	return sandboxCommand(context.Background(), sandbox, args...), nil
}

func loopbackAddress(serverURL string) (string, error) {
	server, err := url.Parse(serverURL)
	if err != nil {
		return "", fmt.Errorf("parse the cluster's address: %w", err)
	}
	host, port := server.Hostname(), server.Port()
	if host == "localhost" {
		host = "127.0.0.1"
	}
	if !net.ParseIP(host).IsLoopback() {
		return "", fmt.Errorf("an isolated command can reach only a cluster on loopback, and this one is at %q", serverURL)
	}
	if port == "" {
		port = server.Scheme // The name of a service stands for its port.
	}
	return net.JoinHostPort(host, port), nil
}
