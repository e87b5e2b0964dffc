package reports

import (
	"fmt"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports/terminal"
)

// Heading names the engine and the cluster.
func (r *Report) Heading() string {
	return fmt.Sprintf("%s on the %s cluster", strings.TrimSpace(r.Engine.Name+" "+r.Engine.Version), r.Cluster.Type)
}

// State is the outcome in words that tell a known failure from an unexpected one, with the rate if the repeats disagreed.
func (s Scenario) State() string {
	if s.Rate.Mixed() {
		return fmt.Sprintf("%s (%s)", s.status(), s.Rate)
	}
	return s.status()
}

func (s Scenario) status() string {
	switch {
	case s.Expected:
		return "failed, expected"
	case s.Outcome == judge.Failed:
		return "FAILED"
	}
	return string(s.Outcome)
}

// Gist is the ground of the verdict, in a line.
func (s Scenario) Gist() string {
	if wrong := s.WhatWentWrong(); wrong != "" {
		return wrong
	}
	gist, _, _ := strings.Cut(s.Reason, "\n")
	return gist
}

func (s Scenario) details() string {
	if s.Explanation == "" {
		return ""
	}
	text := s.Explanation
	if s.Unexpected() && len(s.NewSymptoms()) > 0 {
		text += "\n\n" + s.symptomsText()
	}
	if s.Rerun == "" {
		// A pass that is judged again, strictly, has no command saved.
		return text
	}
	return text + "\n\nTo run it again:\n  " + s.Rerun
}

// NewSymptoms lists those of the failure that the target does not.
func (s Scenario) NewSymptoms() []string {
	verdict := judge.Verdict{Findings: s.Findings}
	if s.KnownFailure == nil {
		return verdict.Symptoms()
	}
	return verdict.SymptomsBeyond(s.KnownFailure.Symptoms)
}

// symptomsText is in the form that a target's known failure takes.
func (s Scenario) symptomsText() string {
	text := "To list it as a known failure, its symptoms are:"
	if known := s.KnownFailure; known != nil && len(known.Symptoms) > 0 {
		text = "The target lists a known failure of this scenario, but not these symptoms:"
	} else if known != nil {
		text = fmt.Sprintf("The target lists a known failure of this scenario, but only of the checks %s, and never a hang or a false success.\n"+
			"If this is that failure, `wfconform pin` gives the entry these symptoms:", strings.Join(known.Breaks, ", "))
	}
	for _, symptom := range s.NewSymptoms() {
		text += "\n  - '" + strings.ReplaceAll(symptom, "'", "''") + "'"
	}
	return text
}

// Line is a scenario's verdict in one line.
func (s Scenario) Line() string {
	line := fmt.Sprintf("%-16s %s", s.status(), s.ID)
	if len(s.Plays) > 0 {
		line += fmt.Sprintf(" (%.1fs)", s.DurationSeconds)
	}
	if s.News.Is(New, NotJudged, Fixed) || s.News != nil && s.Outcome == judge.Failed {
		line += fmt.Sprintf(" [%s]", s.News.Kind)
	}
	return terminal.OneLine(line + s.account())
}

// account is what follows the id in a line.
func (s Scenario) account() (text string) {
	if s.Rate != nil {
		text += fmt.Sprintf(" [%s]", s.Rate)
	}
	if s.Harm != "" {
		text += fmt.Sprintf(" [%s]", s.Harm)
	}
	if gist := s.Gist(); gist != "" {
		text += ": " + gist
	}
	return text
}

// Failures is the full text of each unexpected failure, and of each scenario that stayed inconclusive.
// It leaves out the old and the flaky ones, which would bury the news.
func (r *Report) Failures() string {
	var text strings.Builder
	for _, s := range r.byUrgency(func(s Scenario) bool {
		return s.Unexpected() && !s.News.Is(Old, Flaky) || s.Outcome == judge.Inconclusive && s.Explanation != "" && r.Aborted == ""
	}) {
		fmt.Fprintf(&text, "\n=== %s %s\n\n%s\n", s.status(), terminal.OneLine(s.ID), s.details())
	}
	return text.String()
}

// Summary is the end of a run's output: what is worth knowing, the counts and the standing.
func (r *Report) Summary() string {
	var text strings.Builder
	for _, note := range r.notes() {
		fmt.Fprintf(&text, "Note: %s\n", terminal.OneLine(note))
	}
	fmt.Fprintf(&text, "%s: %s, in %.1fs.\n", terminal.OneLine(r.Heading()), r.counts(), r.DurationSeconds)
	for _, part := range r.parts()[1:] {
		// A filter leaves most features with nothing to tell.
		if part.Failed > 0 || part.Passed > 0 && (part.Passed == part.Total || r.Settings.Filters() == "") {
			fmt.Fprintf(&text, "  %s: %s\n", terminal.OneLine(part.Name), terminal.OneLine(part.explained()))
		}
	}
	fmt.Fprintf(&text, "Result: %s.\n", terminal.OneLine(r.Headline()))
	for _, each := range r.answers() {
		fmt.Fprintf(&text, "  %s\n", terminal.OneLine(each.Question+" "+each.Reply))
	}
	return text.String() + r.newsAgain()
}

// verdict is the headline with its grounds, where there is room for one line only.
func (r *Report) verdict() string {
	return fmt.Sprintf("%s. Compatible? %s Right? %s", r.Headline(), r.isCompatible().Reply, r.isRight().Reply)
}

func (r *Report) counts() string {
	counts := []string{fmt.Sprintf("%d passed", r.Count(having(judge.Passed))), fmt.Sprintf("%d failed", r.Count(having(judge.Failed)))}
	if expected := r.Count(func(s Scenario) bool { return s.Expected }); expected > 0 {
		counts[1] += fmt.Sprintf(" (%d expected)", expected)
	}
	for _, outcome := range []judge.Outcome{judge.Inconclusive, judge.Unsupported, judge.Skipped} {
		if count := r.Count(having(outcome)); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, outcome))
		}
	}
	return strings.Join(counts, ", ")
}

func (r *Report) notes() []string {
	var notes []string
	for _, injected := range r.InjectedDefaults {
		notes = append(notes, fmt.Sprintf("the engine adds %s to every workflow.", injected))
	}
	for _, crash := range r.Crashes {
		notes = append(notes, fmt.Sprintf("at %s %s. In flight: %v.", crash.At.Format(time.TimeOnly), crash.Cause, crash.Playing))
	}
	for _, s := range r.Scenarios {
		if s.KnownFailure != nil && s.KnownFailure.Passed {
			notes = append(notes, s.ID+" is listed as a known failure, but passed.")
		}
		if s.Rate.Mixed() {
			notes = append(notes, fmt.Sprintf("%s gave mixed results: it %s.", s.ID, s.Rate))
		}
		if s.VerdictNeedsSecret {
			notes = append(notes, s.ID+" cannot be judged again, as its verdict rests on a secret that was not saved.")
		}
		if reruns := s.Reruns(); reruns > 0 {
			notes = append(notes, fmt.Sprintf("%s was inconclusive at first, and was played again (reruns: %d).", s.ID, reruns))
		}
	}
	if advised := r.Count(func(s Scenario) bool { return s.Outcome == judge.Passed && len(s.Findings) > 0 }); advised > 0 {
		notes = append(notes, fmt.Sprintf("%d scenarios passed with advisory findings, which --strict would fail. The report lists them.", advised))
	}
	return notes
}
