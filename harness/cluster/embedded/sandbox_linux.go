package embedded

import (
	"bytes"
	"context"
	"errors"
	"fmt"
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

func check(ctx context.Context, sandbox string) error {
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

func isolated(sandbox, address string, command []string) (*exec.Cmd, error) {
	args := append([]string{wire.CommandIsolate, strconv.Itoa(os.Getpid()), address}, command...)
	return sandboxCommand(context.Background(), sandbox, args...), nil
}
