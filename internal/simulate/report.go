package simulate

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/internal/terminal"
)

func write(out io.Writer, text string) error {
	_, err := io.WriteString(out, text)
	return err
}

func (s *simulation) writeJSON(out io.Writer) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	for _, r := range s.workflows {
		if err := encoder.Encode(r.encoded); err != nil {
			return err
		}
	}
	return write(out, terminal.SafeJSON(text.String()))
}

// printable keeps a user's text from controlling the terminal, or breaking a table.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

func table(indent string, rows [][]string) string {
	var padded, out strings.Builder
	writer := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = printable(cell)
		}
		_, _ = fmt.Fprintln(writer, strings.Join(cells, "\t")) // A strings.Builder never fails.
	}
	_ = writer.Flush()
	for line := range strings.Lines(padded.String()) {
		out.WriteString(indent + strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

func section(title string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	return "\n" + title + ":\n" + table("  ", rows)
}

// abridged keeps both ends of what a run made on its way to a limit, or of more than anyone reads.
func (s *simulation) abridged(rows [][]string) [][]string {
	const kept, most = 30, 10_000
	left := len(rows) - 2*kept
	if left < kept || !s.limited && len(rows) <= most {
		return rows
	}
	gap := make([]string, len(rows[0]))
	gap[0], gap[len(gap)-1] = " ...", fmt.Sprintf("%d lines are left out", left)
	return slices.Concat(rows[:kept], [][]string{gap}, rows[len(rows)-kept:])
}

func (s *simulation) text() string {
	var parts []string
	for _, r := range s.workflows {
		part := table("", s.summary(r))
		if rows := drawTree(r); rows != nil {
			part += "\n" + table("", append([][]string{{"STEP", "TEMPLATE", "PODNAME", "DURATION", "MESSAGE"}}, s.abridged(rows)...))
		}
		parts = append(parts, part+section("Timeline", s.abridged(s.timelineOf(r))))
	}
	return strings.Join(parts, "\n") + s.remarks()
}

func (s *simulation) summary(r *record) [][]string {
	status := r.object.Status
	rows := [][]string{{"Name:", r.Name}, {"Status:", status.Phase}, {"Message:", status.Message}}
	if !status.StartedAt.IsZero() {
		rows = append(rows, []string{"Duration:", status.span(r.Time) + " of virtual time"})
	}
	rows = append(rows, []string{"Progress:", status.Progress})
	for _, output := range status.Outputs.Parameters {
		if output.Value != nil {
			rows = append(rows, []string{"Output:", output.Name + "=" + *output.Value})
		}
	}
	if r.Deleted {
		rows = append(rows, []string{"Deleted:", "at +" + brief(r.Time.Sub(s.start))})
	}
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

func (s *simulation) timelineOf(r *record) [][]string {
	var rows [][]string
	for _, note := range s.timeline {
		if note.Workflow != r.Name || isRemark(note) || note.Kind == world.NoteDiffers {
			continue
		}
		text := note.Text
		if note.Kind == world.NoteBackoff {
			text += " (until +" + brief(note.At.Sub(s.start)) + ")"
		} else if !note.At.IsZero() {
			text += " (at +" + brief(note.At.Sub(s.start)) + ")"
		}
		subject := "workflow"
		if note.Node != "" {
			subject = r.label(note.Node)
		}
		rows = append(rows, []string{"+" + brief(note.Time.Sub(s.start)), subject, text})
	}
	return rows
}

func isRemark(note world.Note) bool {
	return slices.Contains([]world.NoteKind{world.NoteAssumption, world.NoteUnknownOutput, world.NoteAbsent, world.NoteIgnored}, note.Kind)
}

// remarks are what a reader must know besides the result. They go to standard error beside JSON.
func (s *simulation) remarks() string {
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
			subject = parenthesised.ReplaceAllString(s.record(note.Workflow).label(note.Node), "")
		}
		switch {
		case note.Kind == world.NoteIgnored:
			add(&notes, subject, note.Text)
		case note.Kind == world.NoteAbsent:
			add(&notes, "", note.Text+" among the files given")
		case isRemark(note):
			add(&assumptions, subject, note.Text)
		case note.Missing != nil:
			add(&notes, subject, "to supply the missing output, "+s.stubAdvice(note))
		}
	}
	for _, node := range s.stubbed.Unused() {
		add(&notes, "", "no pod took the stub for "+node)
	}
	return section("Assumptions", assumptions) + section("Notes", notes) + s.warnings() + s.verdictText()
}

func (s *simulation) verdictText() string {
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
