package archive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
)

// JudgeAgain gives each scenario of a saved run the verdict that its evidence now gets, and returns that evidence.
func JudgeAgain(s reports.Saved) (reports.Evidence, error) {
	evidence, err := s.Evidence()
	if err != nil {
		return nil, err
	}
	keepsNews := true
	for i, entry := range s.Scenarios {
		isEdited := entry.EvidenceDigest != EvidenceDigest(evidence, entry)
		if len(entry.Plays) == 0 || entry.VerdictNeedsSecret && !isEdited {
			continue
		}
		if isEdited {
			s.Altered = cmp.Or(s.Altered, fmt.Sprintf("the evidence of %s was edited after its run", entry.ID))
		}
		if s.Scenarios[i], err = judgeEntry(s.Settings, entry, evidence); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", s.File, entry.ID, err)
		}
		s.Scenarios[i].News = entry.News
		keepsNews = keepsNews && s.Scenarios[i].Outcome == entry.Outcome && slices.Equal(s.Scenarios[i].NewSymptoms(), entry.NewSymptoms())
		if s.Scenarios[i].Outcome != entry.Outcome && programs.Version() != s.SuiteVersion {
			s.Altered = cmp.Or(s.Altered, "its verdicts were changed by another version of wfconform, "+programs.Version())
		}
	}
	if !keepsNews {
		s.ForgetEarlier()
	}
	s.Conclude()
	return evidence, nil
}

func judgeEntry(settings reports.Settings, entry reports.Scenario, evidence reports.Evidence) (reports.Scenario, error) {
	result, err := readResult(entry, evidence)
	if err != nil {
		return entry, err
	}
	result.JudgeAgain(judge.Options{Strict: settings.Strict}, settings.Repeat)
	fresh := Describe(result, entry.Rerun)
	if entry.Added {
		MarkAdded(&fresh)
	}
	if entry.KnownFailure != nil {
		fresh.KnownFailure.Symptoms = entry.KnownFailure.Symptoms
	}
	err = Attach(&fresh, result, evidence)
	return fresh, err
}

func readResult(entry reports.Scenario, evidence reports.Evidence) (result *results.Result, err error) {
	source, isSaved := evidence[entry.Source]
	switch {
	case !fs.ValidPath(entry.ID):
		return nil, errors.New("that is not a scenario's id")
	case entry.Source == "":
		return nil, errors.New("the report has no evidence, as when it was published")
	case !isSaved:
		return nil, fmt.Errorf("%s is missing", entry.Source)
	}
	result = &results.Result{Digest: entry.Digest}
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
	for _, saved := range entry.Plays {
		play, err := readPlay(evidence, saved)
		if err != nil {
			return nil, err
		}
		result.Plays = append(result.Plays, play)
	}
	return result, nil
}

func readPlay(evidence reports.Evidence, saved reports.Play) (play results.Play, err error) {
	play = results.Play{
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
