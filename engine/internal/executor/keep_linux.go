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

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

// Begin starts to keep what a container leaves. It may replace [os.Stdout] and [os.Stderr].
// Call end once the command has ended: it packs the outputs, and lets [AwaitEnd] return. So does the death of this process.
func (k *Keep) Begin(dir, container string) (end func() error, _ error) {
	busy, err := begin(busyFile(dir, container))
	if err != nil {
		return nil, err
	}
	// A step that is told to end still has its grace period to pack in.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT)
	endLog := func() error { return nil }
	if k.Logs {
		if endLog, err = keepLog(LogPath(dir, container)); err != nil {
			return nil, errors.Join(fmt.Errorf("keeping the log: %w", err), busy.Close())
		}
	}
	return func() error {
		defer signal.Stop(signals)
		err := endLog()
		if container == "main" {
			workingDir, _ := os.Getwd() // If the command has removed it, there is nothing in it to keep.
			err = errors.Join(err, k.Pack(artifact.Disk, workingDir, dir))
		}
		return errors.Join(err, busy.Close())
	}, nil
}

func busyFile(dir, container string) string { return filepath.Join(dir, container+".busy") }

// keepLog copies this process's standard output and error into a file as well.
func keepLog(name string) (end func() error, _ error) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	var ends []func() error
	for _, stream := range []**os.File{&os.Stdout, &os.Stderr} {
		original, log := *stream, &patientWriter{Writer: file}
		pipe, drain, err := capture(io.MultiWriter(log, original))
		if err != nil {
			return nil, err
		}
		*stream, ends = pipe, append(ends, func() error {
			*stream = original
			drain()
			return log.err
		})
	}
	return func() error { return errors.Join(ends[0](), ends[1](), file.Close()) }, nil
}

// patientWriter keeps its first error for later, so that a full disk does not leave the command stuck on its pipe.
type patientWriter struct {
	io.Writer
	err error
}

func (w *patientWriter) Write(p []byte) (int, error) {
	if w.err == nil {
		_, w.err = w.Writer.Write(p)
	}
	return len(p), nil
}

// AwaitEnd waits until a container has left all that it will. Once ctx has ended, it does not wait for one that has not begun.
func AwaitEnd(ctx context.Context, dir, container string) error {
	name := busyFile(dir, container)
	for {
		if mark, err := readIfUnlocked(name); mark != "" || err != nil {
			return err
		}
		if _, err := os.Stat(name); err != nil && ctx.Err() != nil {
			return nil
		}
		pause(context.WithoutCancel(ctx), pollInterval)
	}
}
