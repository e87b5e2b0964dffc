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
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario/tree"
	"github.com/wfconform/wfconform/reports"
)

// Describe makes a report's entry of a result, as yet without its evidence.
func Describe(result *results.Result, rerun string) reports.Scenario {
	s, verdict := result.Scenario, result.Verdict()
	entry := reports.Scenario{
		ID: s.ID, Title: s.Title, Rules: append([]string{}, s.Rules...), Labels: s.AllLabels(), Core: s.Core(),
		Features: s.Features, Digest: result.Digest,
		Outcome: verdict.Outcome, Expected: result.Expected(), VerdictNeedsSecret: result.NeedsSecret,
		Reason: verdict.Reason, Findings: verdict.Findings, Seen: verdict.Seen, Explanation: result.Explanation,
	}
	if known := result.Known; known != nil {
		entry.KnownFailure = &reports.KnownFailure{
			Symptoms: known.Symptoms, Breaks: known.Breaks, Issue: known.Issue, Reason: known.Reason, Passed: verdict.Outcome == judge.Passed,
		}
	}
	decisive := result.Decisive()
	if decisive == nil {
		return entry
	}
	entry.Harm, entry.DurationSeconds = decisive.Harm, Seconds(decisive.Duration)
	if verdict.Outcome != judge.Passed {
		// The tree helps to say what went wrong, which is printed before there is any evidence.
		entry.Rerun, entry.Tree = rerun, finalTree(decisive.History)
	}
	for _, play := range result.Plays {
		entry.Plays = append(entry.Plays, reports.Play{
			Repeat: play.Repeat, Scale: play.History.Scale, Alone: play.Alone, Outcome: play.Verdict.Outcome, Reason: play.Verdict.Reason,
			DurationSeconds: Seconds(play.Duration), RestartAfter: play.RestartAfter,
		})
	}
	return entry
}

func finalTree(h *history.History) string {
	if workflow := replay.Final(h).Workflow(history.MainWorkflow); workflow != nil {
		return tree.Of(workflow).String()
	}
	return ""
}

// Attach adds a result's files to the evidence, and has its entry refer to them.
func Attach(entry *reports.Scenario, result *results.Result, evidence reports.Evidence) error {
	if len(result.Plays) == 0 {
		return nil
	}
	if entry.Tree == "" {
		entry.Tree = finalTree(result.Decisive().History)
	}
	save := func(data []byte, names ...string) string {
		file := path.Join(reports.EvidenceDir, entry.ID, path.Join(names...))
		evidence[file] = data
		return file
	}
	entry.Source = save(result.Scenario.Source, reports.SourceFile)
	for i, play := range result.Plays {
		var encoded bytes.Buffer
		if err := play.History.Write(&encoded); err != nil {
			return fmt.Errorf("save the history of %s: %w", entry.ID, err)
		}
		folder, saved := fmt.Sprintf("play-%d", i+1), &entry.Plays[i]
		saved.History = save(encoded.Bytes(), folder, reports.HistoryFile)
		for _, name := range slices.Sorted(maps.Keys(play.Logs)) {
			saved.Logs = append(saved.Logs, save(play.Logs[name], folder, name))
		}
	}
	entry.EvidenceDigest = EvidenceDigest(evidence, *entry)
	return nil
}

// MarkAdded sets the scenario apart from the suite.
func MarkAdded(s *reports.Scenario) { s.Added, s.Core, s.Labels = true, false, AddedLabels(s.Labels) }

// AddedLabels are the labels of an added scenario: `added` takes the place of `core` or `extended`.
func AddedLabels(labels []string) []string {
	return append(slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		return label == "core" || label == "extended" || label == "added"
	}), "added")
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
