package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/cli/doctor"
	"github.com/wfconform/wfconform/internal/exit"
	"github.com/wfconform/wfconform/reports"
)

// Doctor takes the steps that start a run, going on past each problem as far as it can, and plays
// none of the scenarios. Once it has printed a verdict its error is an exit.Code.
func Doctor(ctx context.Context, options Options, out io.Writer) error {
	if err := options.check(); err != nil {
		return err
	}
	e := &examination{Chart: &doctor.Chart{Out: out}, options: options}
	e.readScenarios()
	e.readTarget()
	e.tryOut()
	if clusterType := e.chooseCluster(ctx); clusterType != "" {
		e.visit(ctx, clusterType)
	}
	if ctx.Err() != nil {
		return fmt.Errorf("the checks ended early: %w", context.Cause(ctx))
	}
	if problems := e.Problems(); problems > 0 {
		_, _ = fmt.Fprintf(out, "\nNot ready. Problems: %d.\n", problems)
		return exit.Failed
	}
	_, err := fmt.Fprintf(out, "\nReady: %d of %d scenarios would be played.\n", e.playable, len(e.scenarios))
	return err
}

// examination is one use of Doctor. What could not be read stays nil.
type examination struct {
	*doctor.Chart
	selection
	options  Options
	target   *target.Target
	playable int
}

func (e *examination) readScenarios() {
	t, _ := e.options.Load() // readTarget tells what is wrong with it.
	chosen, err := e.options.selection(lineOf(t))
	if e.selection = chosen; err != nil {
		e.scenarios = nil
		e.Problem("scenarios", err.Error(), "correct the filter or the files; `wfconform list` shows the ids and labels")
		return
	}
	e.OK("scenarios", fmt.Sprintf("%d selected", len(e.scenarios)))
}

func (e *examination) readTarget() {
	t, err := e.options.Load()
	if err != nil {
		e.Problem("target", err.Error(), "correct the target; `wfconform init target -` prints one that explains each field")
		return
	}
	e.target = t
	e.Target(t, slices.Concat(e.builtIn, e.suite))
}

// tryOut leaves no new folder behind.
func (e *examination) tryOut() {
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

func (e *examination) chooseCluster(ctx context.Context) string {
	clusterType, err := e.options.chooseCluster(ctx, func(text string) { e.Note("machine", text) })
	switch {
	case err != nil:
		e.Problem("machine", err.Error(), "mend that, or test an engine that is installed, with --cluster existing")
	case clusterType == clusterSimulated:
		e.Warn("machine", "a simulated run never counts as conformance", "use an embedded, kind or existing cluster")
	case clusterType != clusterExisting:
		e.OK("machine", "it can host the "+clusterType+" cluster")
	}
	return clusterType
}
