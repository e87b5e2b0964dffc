package run

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/judge/sweep"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// RejudgeOptions are the flags of `wfconform judge`.
type RejudgeOptions struct {
	// Strict makes advisory findings fail, even if they did not in the run.
	Strict bool
	// Out is the folder for a new report, or "" for none.
	Out string
}

// Rejudge judges a saved run again, from its folder or its report.json.
func Rejudge(path string, options RejudgeOptions, out io.Writer) error {
	// The folder may be the run's own, and must not get another report between the reading and the writing.
	folder, release, err := claim(options.Out)
	if err != nil {
		return err
	}
	defer release()
	saved, err := reports.Open(path)
	if err != nil {
		return err
	}
	evidence, err := saved.Evidence()
	if err != nil {
		return err
	}
	report := saved.Report
	report.Settings.Strict = report.Settings.Strict || options.Strict
	for i, entry := range report.Scenarios {
		if isEdited := entry.EvidenceDigest != archive.EvidenceDigest(evidence, entry); len(entry.Plays) > 0 && (isEdited || !entry.VerdictNeedsSecret) {
			if isEdited {
				report.Altered = cmp.Or(report.Altered, fmt.Sprintf("the evidence of %s was edited after its run", entry.ID))
			}
			if report.Scenarios[i], err = rejudge(report.Settings, entry, evidence); err != nil {
				return fmt.Errorf("%s: %s: %w", saved.File, entry.ID, err)
			}
		}
		line := report.Scenarios[i].Line()
		if report.Scenarios[i].Outcome != entry.Outcome {
			line += fmt.Sprintf(" [was %s]", entry.Outcome)
			if judgeVersion := programs.Version(); judgeVersion != report.SuiteVersion {
				report.Altered = cmp.Or(report.Altered, "its verdicts were changed by another version of wfconform, "+judgeVersion)
			}
		}
		_, _ = fmt.Fprintln(out, line)
	}
	return conclude(report, evidence, folder, Frontend{Progress: out, PrintFailures: true})
}

// rejudge describes a scenario afresh, from its evidence.
func rejudge(settings reports.Settings, entry reports.Scenario, evidence reports.Evidence) (reports.Scenario, error) {
	result, err := readResult(entry, evidence, judge.Options{Strict: settings.Strict})
	if err != nil {
		return entry, err
	}
	fresh, err := describe(result, settings.Repeat, entry.Rerun, evidence)
	if entry.Added {
		archive.MarkAdded(&fresh)
	}
	if entry.KnownFailure != nil {
		fresh.KnownFailure.Symptoms = entry.KnownFailure.Symptoms
	}
	// The saved file may differ from the scenario's own, by its secrets.
	fresh.Digest, fresh.EvidenceDigest = entry.Digest, archive.EvidenceDigest(evidence, fresh)
	return fresh, err
}

// readResult judges each saved play.
func readResult(entry reports.Scenario, evidence reports.Evidence, options judge.Options) (result *schedule.Result, err error) {
	source, isSaved := evidence[entry.Source]
	switch {
	case !fs.ValidPath(entry.ID):
		return nil, errors.New("that is not a scenario's id")
	case entry.Source == "":
		return nil, errors.New("the report has no evidence, as when it was published")
	case !isSaved:
		return nil, fmt.Errorf("%s is missing", entry.Source)
	}
	result = &schedule.Result{}
	if result.Scenario, err = scenario.Parse(entry.ID, entry.Source, source); err != nil {
		return nil, err
	}
	result.Scenario.InCore = &entry.Core
	if known := entry.KnownFailure; known != nil {
		result.Known = &target.KnownFailure{Symptoms: known.Symptoms, Breaks: known.Breaks, Issue: known.Issue, Reason: known.Reason}
		if entry.Expected {
			// What the run took as known stays so.
			for _, check := range known.Breaks {
				result.Known.Symptoms = append(result.Known.Symptoms, "["+check+"] *", "["+check+"/*")
			}
		}
	}
	// A verdict that no play gave is that of a run which ended before its last play.
	if entry.Outcome == judge.Inconclusive && !slices.ContainsFunc(entry.PlaysThat(judge.Inconclusive), func(p reports.Play) bool { return p.Reason == entry.Reason }) {
		result.Unplayed = judge.Verdict{Outcome: entry.Outcome, Reason: entry.Reason}
	}
	var undisturbed *history.History
	for _, saved := range entry.Plays {
		play, err := readPlay(evidence, saved)
		if err != nil {
			return nil, err
		}
		play.Verdict = judge.Judge(result.Scenario, play.History, options)
		if play.RestartAfter == 0 {
			undisturbed = play.History
		} else if undisturbed != nil {
			play.Verdict = sweep.Judge(result.Scenario, play.Verdict, replay.Final(undisturbed), replay.Final(play.History))
		}
		result.Plays = append(result.Plays, play)
	}
	return result, nil
}

func readPlay(evidence reports.Evidence, saved reports.Play) (play schedule.Play, err error) {
	play = schedule.Play{
		Repeat: saved.Repeat, RestartAfter: saved.RestartAfter, Alone: saved.Alone, Logs: map[string][]byte{},
		Duration: time.Duration(saved.DurationSeconds * float64(time.Second)).Round(time.Millisecond),
	}
	for _, name := range saved.Logs {
		if log, isSaved := evidence[name]; isSaved {
			play.Logs[path.Base(name)] = log
		}
	}
	data, isSaved := evidence[saved.History]
	if !isSaved {
		return play, fmt.Errorf("%s is missing", saved.History)
	}
	if play.History, err = history.Read(bytes.NewReader(data)); err != nil {
		return play, fmt.Errorf("%s: %w", saved.History, err)
	}
	return play, nil
}
