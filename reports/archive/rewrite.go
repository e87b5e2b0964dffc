package archive

import (
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/reports"
)

// Rewrite passes all of the report's free text through a function. Ids, names of checks, digests and paths of evidence stay.
func Rewrite(r *reports.Report, change func(string) string) {
	rewrite := func(texts ...*string) {
		for _, text := range texts {
			*text = change(*text)
		}
	}
	rewrite(&r.Aborted, &r.Settings.Fixtures, &r.Settings.GinkgoFilter)
	for i := range r.Crashes {
		rewrite(&r.Crashes[i].Cause, &r.Crashes[i].LastLines)
	}
	for i := range r.InjectedDefaults {
		r.InjectedDefaults[i].Value = format.MapStrings(r.InjectedDefaults[i].Value, change)
	}
	for i := range r.Scenarios {
		s := &r.Scenarios[i]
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
			rewrite(&s.KnownFailure.Reason, &s.KnownFailure.Issue)
		}
	}
}
