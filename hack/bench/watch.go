//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// secondTry times `run --watch` from the saving of a scenario of one step to its report.
func (b *bench) secondTry(ctx context.Context) ([]figure, error) {
	// A scenario of one step waits for nothing but the reaction time after its end.
	const label, limit, ownWait = "Second try", 2.0, 1.0
	work := chain(1)
	folder, err := b.folderOf(work)
	if err != nil {
		return nil, err
	}
	watching, stop := context.WithCancel(ctx)
	defer stop()
	var output bytes.Buffer
	command := b.command(watching, label, &output, []string{"run", "--watch", "--cluster", "embedded", "--fixtures", folder, "--out", filepath.Join(b.scratch, "watched")})
	command.Stdout = nil
	stdout, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	var tries []float64
	var saved time.Time
	var said strings.Builder
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if said.WriteString(lines.Text() + "\n"); !strings.HasPrefix(lines.Text(), "watching ") {
			continue
		}
		if !saved.IsZero() {
			tries = append(tries, time.Since(saved).Seconds())
		}
		if len(tries) == b.sized(3) || err != nil {
			stop()
			continue
		}
		work[0].Title, saved = work[0].Title+" again", time.Now()
		if err = work.writeTo(folder); err != nil {
			stop()
		}
	}
	_ = command.Wait() // It was interrupted, and its output says how it went.
	if passes := strings.Count(said.String(), " 1 passed, 0 failed"); err != nil || passes != 1+b.sized(3) {
		return nil, failure(label, errors.Join(err, fmt.Errorf("%d tries passed", passes)), bytes.NewBufferString(said.String()+output.String()))
	}
	took := median(tries)
	return []figure{judged("Under 2 s beyond its own waits", took-ownWait < limit, "%.1f s from the save to the report, of which it waits %.0f s", took, ownWait)}, nil
}
