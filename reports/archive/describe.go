package archive

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario/tree"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/layout"
)

// Describe makes a report's entry of a result, and adds the files that it refers to to the evidence.
func Describe(result *schedule.Result, rerun string, evidence reports.Evidence) (reports.Scenario, error) {
	s, verdict := result.Scenario, result.Verdict()
	entry := reports.Scenario{
		ID: s.ID, Title: s.Title, Rules: append([]string{}, s.Rules...), Labels: s.AllLabels(), Core: s.Core(),
		Features: s.Features, Digest: format.Digest(s.Source),
		Outcome: verdict.Outcome, Harm: result.Harm(), Expected: result.Expected(),
		Reason: verdict.Reason, Findings: verdict.Findings, Seen: verdict.Seen,
	}
	if known := result.Known; known != nil {
		entry.KnownFailure = &reports.KnownFailure{
			Symptoms: known.Symptoms, Breaks: known.Breaks, Issue: known.Issue, Reason: known.Reason, Passed: verdict.Outcome == judge.Passed,
		}
	}
	decisive := result.Decisive()
	if decisive == nil {
		return entry, nil
	}
	entry.DurationSeconds = Seconds(decisive.Duration)
	if workflow := replay.Final(decisive.History).Workflow(history.MainWorkflow); workflow != nil {
		entry.Tree = tree.Of(workflow).String()
	}
	if verdict.Outcome != judge.Passed {
		entry.Explanation, entry.Rerun = judge.Explain(s, decisive.History, verdict), rerun
	}
	folder := path.Join(layout.Evidence, s.ID)
	entry.Source = path.Join(folder, layout.SourceFile)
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
func MarkAdded(s *reports.Scenario) { s.Added, s.Core, s.Labels = true, false, AddedLabels(s.Labels) }

// AddedLabels are the labels of an added scenario: `added` takes the place of `core` or `extended`.
func AddedLabels(labels []string) []string {
	return append(slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		return label == "core" || label == "extended" || label == "added"
	}), "added")
}

func describePlay(play schedule.Play, folder string, evidence reports.Evidence) (reports.Play, error) {
	described := reports.Play{
		Repeat: play.Repeat, Scale: play.History.Scale, Alone: play.Alone, Outcome: play.Verdict.Outcome, Reason: play.Verdict.Reason,
		DurationSeconds: Seconds(play.Duration), RestartAfter: play.RestartAfter, History: path.Join(folder, layout.HistoryFile),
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

// EvidenceDigest identifies the files from which a scenario can be judged again. It is "" if there are none.
func EvidenceDigest(e reports.Evidence, s reports.Scenario) string {
	if s.Source == "" {
		return ""
	}
	texts := [][]byte{e[s.Source]}
	for _, play := range s.Plays {
		texts = append(texts, e[play.History])
	}
	return format.Digest(texts...)
}

// Seconds rounds a length of time for a report.
func Seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }
