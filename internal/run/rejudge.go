package run

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/terminal"
	"github.com/wfconform/wfconform/reports"
)

// RejudgeOptions are the flags of `wfconform judge`.
type RejudgeOptions struct {
	// Strict makes advisory findings fail, even if they did not in the run.
	Strict bool
	// Out is the folder for a new report, or "" for none.
	Out string
}

// Rejudge judges a saved run again, from its folder or its report.json.
func Rejudge(saved string, options RejudgeOptions, out io.Writer) error {
	file := saved
	if info, err := os.Stat(saved); err == nil && info.IsDir() {
		file = filepath.Join(saved, reports.JSONFile)
	}
	report, err := reports.Read(file)
	if err != nil {
		return err
	}
	// A report may come from anyone, so its paths must not lead out of its folder.
	root, err := os.OpenRoot(filepath.Dir(file))
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	report.Settings.Strict = report.Settings.Strict || options.Strict
	evidence := reports.Evidence{}
	for i, entry := range report.Scenarios {
		if len(entry.Plays) > 0 {
			result, err := rejudge(root.FS(), entry, judge.Options{Strict: report.Settings.Strict})
			if err == nil {
				report.Scenarios[i], err = reports.Describe(result, entry.Rerun, evidence)
			}
			if err != nil {
				return fmt.Errorf("%s: %s: %w", file, entry.ID, err)
			}
		}
		line := report.Scenarios[i].Line()
		if report.Scenarios[i].Outcome != entry.Outcome {
			line += fmt.Sprintf(" [was %s]", entry.Outcome)
		}
		_, _ = fmt.Fprintln(out, terminal.Safe(line))
	}
	if log, err := root.ReadFile(reports.EngineLog); err == nil {
		evidence[reports.EngineLog] = log
	}
	return conclude(report, evidence, options.Out, Frontend{Progress: out, PrintFailures: true})
}

func rejudge(folder fs.FS, entry reports.Scenario, options judge.Options) (*schedule.Result, error) {
	if !fs.ValidPath(entry.ID) {
		return nil, errors.New("that is not a scenario's id")
	}
	source, err := fs.ReadFile(folder, entry.Source)
	if err != nil {
		return nil, err
	}
	result := &schedule.Result{}
	if result.Scenario, err = scenario.Parse(entry.ID, entry.Source, source); err != nil {
		return nil, err
	}
	if known := entry.KnownFailure; known != nil {
		result.Known = &target.KnownFailure{Breaks: known.Breaks, Issue: known.Issue, Reason: known.Reason}
	}
	for _, saved := range entry.Plays {
		play, err := readPlay(folder, saved)
		if err != nil {
			return nil, err
		}
		play.Verdict = judge.Judge(result.Scenario, play.History, options)
		result.Plays = append(result.Plays, play)
	}
	return result, nil
}

func readPlay(folder fs.FS, saved reports.Play) (schedule.Play, error) {
	play := schedule.Play{
		Repeat: saved.Repeat, Alone: saved.Alone, Logs: map[string][]byte{},
		Duration: time.Duration(saved.DurationSeconds * float64(time.Second)).Round(time.Millisecond),
	}
	for _, name := range saved.Logs {
		if log, err := fs.ReadFile(folder, name); err == nil {
			play.Logs[path.Base(name)] = log
		}
	}
	data, err := fs.ReadFile(folder, saved.History)
	if err != nil {
		return play, err
	}
	if play.History, err = history.Read(bytes.NewReader(data)); err != nil {
		return play, fmt.Errorf("%s: %w", saved.History, err)
	}
	return play, nil
}
