package archive

import (
	"slices"

	"github.com/wfconform/wfconform/harness/redact"
	"github.com/wfconform/wfconform/reports"
)

// Rewrite passes all of the report's free text through a function. Ids, names of checks, digests and paths of evidence stay.
func Rewrite(r *reports.Report, change func(string) string) {
	rewrite := rewriter(change)
	rewrite(&r.Aborted, &r.Settings.Fixtures, &r.Settings.GinkgoFilter)
	for i := range r.Crashes {
		rewrite(&r.Crashes[i].Cause, &r.Crashes[i].LastLines)
	}
	for i := range r.InjectedDefaults {
		r.InjectedDefaults[i].Value = redact.Strings(r.InjectedDefaults[i].Value, change)
	}
	for i, s := range r.Scenarios {
		r.Scenarios[i] = Rewritten(s, change)
	}
}

// Rewritten is a copy of a scenario's entry, with its free text passed through a function.
func Rewritten(s reports.Scenario, change func(string) string) reports.Scenario {
	s.Findings, s.Seen, s.Plays = slices.Clone(s.Findings), slices.Clone(s.Seen), slices.Clone(s.Plays)
	rewrite := rewriter(change)
	rewrite(&s.Title, &s.Reason, &s.Explanation, &s.Rerun, &s.Tree)
	for i := range s.Findings {
		rewrite(&s.Findings[i].Message, &s.Findings[i].Excuse)
	}
	for i := range s.Seen {
		rewrite(&s.Seen[i])
	}
	for i := range s.Plays {
		rewrite(&s.Plays[i].Reason)
	}
	if s.KnownFailure != nil {
		s.KnownFailure = new(*s.KnownFailure)
		rewrite(&s.KnownFailure.Reason, &s.KnownFailure.Issue)
	}
	return s
}

func rewriter(change func(string) string) func(texts ...*string) {
	return func(texts ...*string) {
		for _, text := range texts {
			*text = change(*text)
		}
	}
}
