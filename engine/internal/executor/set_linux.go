package executor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"
)

const (
	pollInterval = 50 * time.Millisecond
	// A container keeps its file locked while it lives, so that its dependants notice even a SIGKILL.
	markBegun, markSucceeded = "?", "0"
	terminatedCode           = 128 + int(syscall.SIGTERM)
)

// RunInSet is [Run] for one container of a set. It waits for the dependencies, through files in dir, and tries again as the plan says.
func RunInSet(plan *Plan, dir, container string, command []string, stdout *os.File) (int, *Report, error) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	if !plan.Deadline.IsZero() {
		ctx, stop = context.WithDeadline(ctx, plan.Deadline)
		defer stop()
	}
	own, err := begin(outcomeFile(dir, container))
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = own.Close() }() // it only releases the lock
	for _, dependency := range plan.Set.Dependencies[container] {
		if succeeded, err := await(ctx, outcomeFile(dir, dependency)); ctx.Err() != nil {
			return terminatedCode, &Report{}, nil
		} else if !succeeded {
			return 0, nil, errors.Join(fmt.Errorf("dependency %q did not succeed", dependency), err)
		}
	}
	code, report, err := Run(plan, command, stdout)
	for try := 1; try < plan.Set.Tries && code != 0 && err == nil && pause(ctx, plan.Set.Pause); try++ {
		code, report, err = Run(plan, command, stdout)
	}
	if code == 0 && err == nil {
		_, err = own.WriteAt([]byte(markSucceeded), 0)
	}
	return code, report, err
}

func outcomeFile(dir, container string) string { return filepath.Join(dir, container+".outcome") }

func begin(name string) (*os.File, error) {
	file, err := os.Create(name)
	if err != nil {
		return nil, err
	}
	if err = errors.Join(file.Chmod(0o644), syscall.Flock(int(file.Fd()), syscall.LOCK_EX)); err == nil {
		_, err = file.WriteString(markBegun)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// await waits until the container that owns the file has ended.
func await(ctx context.Context, name string) (succeeded bool, err error) {
	for {
		if mark, err := readIfUnlocked(name); mark != "" || err != nil || !pause(ctx, pollInterval) {
			return mark == markSucceeded, err
		}
	}
}

// readIfUnlocked returns nothing while the file's owner has not begun or has not ended.
func readIfUnlocked(name string) (string, error) {
	file, err := os.Open(name)
	if errors.Is(err, os.ErrNotExist) || errors.Is(err, os.ErrPermission) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // only read
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		return "", nil
	} else if err != nil {
		return "", fmt.Errorf("locking %s: %w", name, err)
	}
	mark, err := io.ReadAll(file)
	return string(mark), err
}

// pause reports whether ctx is still alive afterwards.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}
