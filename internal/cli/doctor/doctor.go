package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
)

// Run takes the steps that start a run, going on past each problem as far as it can, and plays
// none of the scenarios. Once it has printed a verdict its error is a run.Exit.
func Run(ctx context.Context, options run.Options, out io.Writer) error {
	if err := options.Check(); err != nil {
		return err
	}
	e := &checkup{Findings: &Findings{Out: out}, options: options}
	e.readScenarios()
	e.readTarget()
	e.tryOut()
	if e.chooseCluster(ctx) {
		e.tryCluster(ctx)
	}
	if ctx.Err() != nil {
		return fmt.Errorf("the checks ended early: %w", context.Cause(ctx))
	}
	if problems := e.Problems(); problems > 0 {
		_, _ = fmt.Fprintf(out, "\nNot ready. Problems: %d.\n", problems)
		return run.Failed
	}
	_, err := fmt.Fprintf(out, "\nReady: %d of %d scenarios would be played.\n", e.playable, len(e.Scenarios))
	return err
}

// checkup is one use of Run. What could not be read stays nil.
type checkup struct {
	*Findings
	run.Selection
	options  run.Options
	target   *target.Target
	driver   *harness.Driver
	playable int
}

func (e *checkup) readScenarios() {
	t, _ := e.options.Load() // readTarget tells what is wrong with it.
	chosen, err := e.options.Select(t)
	if e.Selection = chosen; err != nil {
		e.Scenarios = nil
		e.Problem("scenarios", err.Error(), "correct the filter or the files; `wfconform list` shows the ids and labels")
		return
	}
	e.OK("scenarios", fmt.Sprintf("%d selected", len(e.Scenarios)))
}

func (e *checkup) readTarget() {
	t, err := e.options.Load()
	if err != nil {
		e.Problem("target", err.Error(), "correct the target; `wfconform init target -` prints one that explains each field")
		return
	}
	e.target = t
	e.Target(t, e.All())
}

// tryOut leaves no new folder behind.
func (e *checkup) tryOut() {
	out := e.options.Out
	if out == "" {
		return
	}
	var made []string
	for dir := filepath.Clean(out); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
			made = append(made, dir)
		}
	}
	if folder, err := reports.Claim(out); err != nil {
		e.Problem("report", err.Error(), "give another folder as --out")
	} else {
		folder.Release()
		e.OK("report", "it can be written to "+out)
	}
	for _, dir := range made {
		_ = os.Remove(dir)
	}
}

func (e *checkup) chooseCluster(ctx context.Context) bool {
	err := e.options.ChooseCluster(ctx, func(text string) { e.Note("machine", text) })
	switch clusterType := e.options.Harness.Cluster; {
	case err != nil:
		e.Problem("machine", err.Error(), "mend that, or test an engine that is installed, with --cluster existing")
	case clusterType == harness.Simulated:
		e.Warn("machine", "a simulated run never counts as conformance", "use an embedded, kind or existing cluster")
	case clusterType != harness.Existing:
		e.OK("machine", "it can host the "+string(clusterType)+" cluster")
	}
	return err == nil
}
