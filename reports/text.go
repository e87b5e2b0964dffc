package reports

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
)

func (r *Report) heading() string {
	return fmt.Sprintf("%s on the %s cluster", strings.TrimSpace(r.Engine.Name+" "+r.Engine.Version), r.Cluster.Type)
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

// gist is the ground of the verdict, in a line.
func (s Scenario) gist() string {
	gist := s.Reason
	if i := slices.IndexFunc(s.Findings, judge.Finding.Blames); i >= 0 {
		gist = s.Findings[i].Message
	}
	gist, _, _ = strings.Cut(gist, "\n")
	return gist
}

func (s Scenario) details() string {
	if s.Explanation == "" {
		return ""
	}
	text := s.Explanation
	if known := s.KnownFailure; known != nil && s.Unexpected() {
		text += fmt.Sprintf("\n\nThe target lists a known failure of this scenario, but only of: %s", strings.Join(known.Breaks, ", "))
	}
	if s.Rerun == "" {
		// A pass that is judged again, strictly, has no command saved.
		return text
	}
	return text + "\n\nTo run it again:\n  " + s.Rerun
}

// Line is a scenario's verdict in one line.
func (s Scenario) Line() string {
	line := fmt.Sprintf("%-16s %s", s.status(), s.ID)
	if len(s.Plays) > 0 {
		line += fmt.Sprintf(" (%.1fs)", s.DurationSeconds)
	}
	if gist := s.gist(); gist != "" {
		line += ": " + gist
	}
	return line
}

// Failures is the full text of each unexpected failure, and of each scenario that stayed inconclusive.
func (r *Report) Failures() string {
	var text strings.Builder
	for _, s := range r.Scenarios {
		if s.Unexpected() || s.Outcome == judge.Inconclusive && s.Explanation != "" && r.Aborted == "" {
			fmt.Fprintf(&text, "\n=== %s %s\n\n%s\n", s.status(), s.ID, s.details())
		}
	}
	return text.String()
}

// Summary is the end of a run's output: what is worth knowing, the counts and the standing.
func (r *Report) Summary() string {
	var text strings.Builder
	for _, note := range r.notes() {
		fmt.Fprintf(&text, "Note: %s\n", note)
	}
	counts := []string{fmt.Sprintf("%d passed", r.Count(having(judge.Passed))), fmt.Sprintf("%d failed", r.Count(having(judge.Failed)))}
	if expected := r.Count(func(s Scenario) bool { return s.Expected }); expected > 0 {
		counts[1] += fmt.Sprintf(" (%d expected)", expected)
	}
	for _, outcome := range []judge.Outcome{judge.Inconclusive, judge.Unsupported, judge.Skipped} {
		if count := r.Count(having(outcome)); count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, outcome))
		}
	}
	fmt.Fprintf(&text, "%s: %s, in %.1fs.\n", r.heading(), strings.Join(counts, ", "), r.DurationSeconds)
	fmt.Fprintf(&text, "Result: %s.\n", strings.TrimSuffix(fmt.Sprintf("%s: %s", r.Conformance, r.ConformanceReason), ": "))
	return text.String()
}

func (r *Report) notes() []string {
	var notes []string
	for _, injected := range r.InjectedDefaults {
		notes = append(notes, fmt.Sprintf("the engine adds %s to every workflow.", injected))
	}
	for _, crash := range r.Crashes {
		notes = append(notes, fmt.Sprintf("at %s %s. In flight: %v.", crash.At.Format(time.TimeOnly), crash.Cause, crash.InFlight))
	}
	for _, s := range r.Scenarios {
		if s.KnownFailure != nil && s.KnownFailure.Passed {
			notes = append(notes, s.ID+" is listed as a known failure, but passed.")
		}
		if reruns := len(s.Plays) - r.Settings.Repeat; reruns > 0 {
			notes = append(notes, fmt.Sprintf("%s was inconclusive at first, and was played again (reruns: %d).", s.ID, reruns))
		}
	}
	if advised := r.Count(func(s Scenario) bool { return s.Outcome == judge.Passed && len(s.Findings) > 0 }); advised > 0 {
		notes = append(notes, fmt.Sprintf("%d scenarios passed with advisory findings, which --strict would fail. The report lists them.", advised))
	}
	return notes
}
