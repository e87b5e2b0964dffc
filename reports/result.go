package reports

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/tree"
	"github.com/wfconform/wfconform/internal/harness/schedule"
)

// The names of a scenario's evidence. The source is not .yaml, or a report inside a fixtures folder would add scenarios to it.
const sourceFile, historyFile = "scenario.txt", "history.jsonl"

// Evidence is the files that go beside a report, by their paths from it.
type Evidence map[string][]byte

// Describe makes a report's entry of a result, and adds the files that it refers to to the evidence.
func Describe(result *schedule.Result, rerun string, evidence Evidence) (Scenario, error) {
	s, verdict := result.Scenario, result.Verdict()
	entry := Scenario{
		ID: s.ID, Title: s.Title, Rules: append([]string{}, s.Rules...), Labels: s.AllLabels(), Core: s.Core(),
		Features: s.Features, Digest: Digest(s.Source),
		Outcome: verdict.Outcome, Expected: result.Expected(), Reason: verdict.Reason, Findings: verdict.Findings, Seen: verdict.Seen,
	}
	if known := result.Known; known != nil {
		entry.KnownFailure = &KnownFailure{Breaks: known.Breaks, Issue: known.Issue, Reason: known.Reason, Passed: verdict.Outcome == judge.Passed}
	}
	decisive := result.Decisive()
	if decisive == nil {
		return entry, nil
	}
	entry.DurationSeconds = Seconds(decisive.Duration)
	if workflow := decisive.History.Final().Workflow(history.MainWorkflow); workflow != nil {
		entry.Tree = tree.Of(workflow).String()
	}
	if verdict.Outcome != judge.Passed {
		entry.Explanation, entry.Rerun = judge.Explain(s, decisive.History, verdict), rerun
	}
	folder := path.Join(evidenceFolder, s.ID)
	entry.Source = path.Join(folder, sourceFile)
	evidence[entry.Source] = s.Source
	for i, play := range result.Plays {
		described, err := describePlay(play, path.Join(folder, fmt.Sprintf("play-%d", i+1)), evidence)
		if err != nil {
			return entry, fmt.Errorf("save the history of %s: %w", s.ID, err)
		}
		entry.Plays = append(entry.Plays, described)
	}
	return entry, nil
}

// MarkAdded sets the scenario apart from the suite.
func (s *Scenario) MarkAdded() { s.Added, s.Core, s.Labels = true, false, AddedLabels(s.Labels) }

// AddedLabels are the labels of an added scenario: `added` takes the place of `core` or `extended`.
func AddedLabels(labels []string) []string {
	return append(slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		return label == "core" || label == "extended" || label == "added"
	}), "added")
}

func describePlay(play schedule.Play, folder string, evidence Evidence) (Play, error) {
	described := Play{
		Repeat: play.Repeat, Scale: play.History.Scale, Alone: play.Alone, Outcome: play.Verdict.Outcome, Reason: play.Verdict.Reason,
		DurationSeconds: Seconds(play.Duration), RestartAfter: play.RestartAfter, History: path.Join(folder, historyFile),
	}
	for _, name := range slices.Sorted(maps.Keys(play.Logs)) {
		described.Logs = append(described.Logs, path.Join(folder, name))
		evidence[path.Join(folder, name)] = play.Logs[name]
	}
	var saved bytes.Buffer
	err := play.History.Write(&saved)
	evidence[described.History] = saved.Bytes()
	return described, err
}
