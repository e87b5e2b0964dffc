//go:build linux

package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/container"
	"github.com/wfconform/wfconform/harness/cluster/embedded/internal/wire"
)

// supervise reads a wire.Config from standard input, runs that cluster until the input ends, and cleans up.
// It is a process of its own so that the clean-up survives the death, by any signal, of either the launcher or the cluster.
func supervise() error {
	runtime.LockOSThread() // The cluster dies with the thread that started it.
	// Unhandled, a write to a dead launcher would end this process before its clean-up.
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGPIPE, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var config wire.Config
	if err := json.NewDecoder(os.Stdin).Decode(&config); err != nil {
		return fmt.Errorf("read the configuration: %w", err)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		cancel()
	}()
	return runCluster(ctx, config)
}

func runCluster(ctx context.Context, config wire.Config) (err error) {
	workspace, record, err := newWorkspace()
	defer func() {
		// The news goes first: the removal can take seconds, in which the run would go on without a cluster.
		if err != nil {
			report(wire.Report{Failure: err.Error()})
		}
		err = errors.Join(err, RemoveWorkspace(workspace))
		_ = record.Close()
	}()
	if err != nil {
		return fmt.Errorf("make the cluster's folder: %w", err)
	}
	config.Workspace = workspace
	report(wire.Report{Workspace: &config.Workspace})

	input, err := json.Marshal(config)
	if err != nil {
		return err
	}
	// A plain kill will do, since none of the cluster's state is kept.
	cmd := exec.CommandContext(ctx, config.Program)
	cmd.Dir = config.Workspace.Dir
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), os.Stdout, os.Stderr
	cmd.SysProcAttr = container.HostAttr()
	if err := cmd.Run(); err != nil && ctx.Err() == nil {
		// etcd dies of a full disk in several ways, not all of which name it.
		return errors.Join(fmt.Errorf("%s: %w", config.Program, err), workspace.CheckDisk())
	}
	return nil
}

func report(r wire.Report) {
	_ = json.NewEncoder(os.Stdout).Encode(r) // The launcher may be gone.
}
