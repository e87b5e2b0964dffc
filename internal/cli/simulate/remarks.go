package simulate

import (
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/internal/simulation"
)

func isRemark(note world.Note) bool {
	return note.Kind == world.NoteAssumption || note.Kind == world.NoteUnknownOutput || note.Kind == world.NoteAbsent || note.Kind == world.NoteIgnored
}

// remarks are what a reader must know besides the result. They go to standard error beside JSON.
func (s *dryRun) remarks() string {
	var assumptions, notes [][]string
	seen := map[[2]string]bool{}
	add := func(rows *[][]string, subject, text string) {
		if key := [2]string{subject, text}; !seen[key] {
			seen[key], *rows = true, append(*rows, []string{strings.TrimPrefix(subject+": "+text, ": ")})
		}
	}
	for _, text := range s.notes {
		add(&notes, "", text)
	}
	for _, note := range s.timeline {
		subject := ""
		if note.Node != "" {
			subject = simulation.WithoutItems(s.workflow(note.Workflow).label(note.Node))
		}
		switch {
		case note.Kind == world.NoteIgnored:
			add(&notes, subject, note.Text)
		case note.Kind == world.NoteAbsent:
			add(&notes, "", note.Text+" among the files given")
		case isRemark(note):
			add(&assumptions, subject, note.Text)
		case note.Missing != nil:
			if advice := s.missingOutputAdvice(note); advice != "" {
				add(&notes, subject, advice)
			}
		}
	}
	for _, node := range s.stubbed.Unused() {
		add(&notes, "", "no pod took the stub for "+node)
	}
	return section("Assumptions", assumptions) + section("Notes", notes) + s.warnings() + s.verdictText()
}

func (s *dryRun) verdictText() string {
	if s.verdict == nil {
		return ""
	}
	text := fmt.Sprintf("\nScenario %s: %s\n", s.verdict.Outcome, printable(s.scenario.Title))
	for _, finding := range s.verdict.Findings {
		check := finding.Check
		if finding.Advisory {
			check += ", advisory"
		}
		for line := range strings.SplitSeq(fmt.Sprintf("[%s] %s", check, finding.Message), "\n") {
			text += "  " + printable(line) + "\n"
		}
	}
	return text
}
