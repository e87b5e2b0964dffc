package judge

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// Explain writes out a verdict for someone who has not read the scenario: what
// broke, the expected tree against the actual one, and the timeline.
func Explain(s *scenario.Scenario, h *history.History, verdict Verdict) string {
	var text strings.Builder
	section := func(title, body string) {
		if body = strings.TrimRight(body, "\n"); body != "" {
			fmt.Fprintf(&text, "%s:\n  %s\n\n", title, strings.ReplaceAll(body, "\n", "\n  "))
		}
	}
	section("What should happen", s.Title+"\n"+s.Description)
	section("Why there is no verdict", verdict.Reason)
	section("What broke", list(verdict.Findings, Finding.Blames))
	section("Also noticed", list(verdict.Findings, func(f Finding) bool { return !f.Blames() }))
	state := replay.Final(h)
	for _, alias := range s.Aliases() {
		of := ""
		if alias != history.MainWorkflow {
			of = " of $" + alias
		}
		if expected := s.Expect.Of(alias).Tree; expected != nil {
			section("Expected tree"+of, expected.String())
		}
		if workflow := state.Workflow(alias); workflow != nil && len(workflow.Nodes) > 0 {
			section("Actual tree"+of, tree.Of(workflow).String())
		} else {
			section("Actual tree"+of, "(no nodes)")
		}
	}
	section("Timeline", timeline(h))
	return strings.TrimRight(text.String(), "\n")
}

func list(findings []Finding, wanted func(Finding) bool) string {
	var text strings.Builder
	for _, finding := range findings {
		if !wanted(finding) {
			continue
		}
		fmt.Fprintf(&text, "[%s] %s", finding.Check, finding.Message)
		if finding.Excuse != "" {
			fmt.Fprintf(&text, " (but %s)", finding.Excuse)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// timeline keeps both ends of a long history.
func timeline(h *history.History) string {
	const kept = 60
	var lines []string
	for _, entry := range replay.Timeline(h) {
		lines = append(lines, entry.String())
	}
	if left := len(lines) - 2*kept; left > 1 {
		lines = append(append(lines[:kept:kept], fmt.Sprintf("    ...  %d lines are left out", left)), lines[len(lines)-kept:]...)
	}
	return strings.Join(lines, "\n")
}
