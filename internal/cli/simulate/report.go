package simulate

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/reports/terminal"
)

func write(out io.Writer, text string) error {
	_, err := io.WriteString(out, text)
	return err
}

func (s *dryRun) writeJSON(out io.Writer) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	for _, r := range s.workflows {
		if err := encoder.Encode(r.marked()); err != nil {
			return err
		}
	}
	return write(out, terminal.SafeJSON(text.String()))
}

// abridged keeps both ends of what a run made on its way to a limit, or of more than anyone reads.
func (s *dryRun) abridged(rows [][]string) [][]string {
	const kept, most = 30, 10_000
	left := len(rows) - 2*kept
	if left < kept || !s.limited && len(rows) <= most {
		return rows
	}
	gap := make([]string, len(rows[0]))
	gap[0], gap[len(gap)-1] = " ...", fmt.Sprintf("%d lines are left out", left)
	return slices.Concat(rows[:kept], [][]string{gap}, rows[len(rows)-kept:])
}

func (s *dryRun) text() string {
	var parts []string
	for _, r := range s.workflows {
		part := table("", s.summary(r))
		if rows := drawTree(r); rows != nil {
			part += "\n" + table("", append([][]string{{"STEP", "TEMPLATE", "PODNAME", "DURATION", "MESSAGE"}}, s.abridged(rows)...))
		}
		parts = append(parts, part+section("Timeline", s.abridged(s.timelineOf(r))))
	}
	return strings.Join(parts, "\n") + s.schedules() + s.remarks()
}

func (s *dryRun) summary(r *workflow) [][]string {
	status := r.Status
	if r.assumed != nil {
		status.Phase = "Unknown (" + status.Phase + ", if the assumptions below hold)"
	}
	rows := [][]string{{"Name:", r.Name}, {"Status:", string(status.Phase)}, {"Message:", status.Message}}
	if !status.StartedAt.IsZero() {
		rows = append(rows, []string{"Duration:", r.span(status.StartedAt, status.FinishedAt) + " of virtual time"})
	}
	rows = append(rows, []string{"Progress:", status.Progress})
	if status.Outputs != nil {
		for _, output := range status.Outputs.Parameters {
			if output.Value != nil {
				rows = append(rows, []string{"Output:", output.Name + "=" + string(*output.Value)})
			}
		}
	}
	if r.deleted {
		rows = append(rows, []string{"Deleted:", "at +" + brief(r.at.Sub(s.start))})
	}
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

func (s *dryRun) timelineOf(r *workflow) [][]string {
	var rows [][]string
	for _, note := range s.timeline {
		if note.Workflow != r.Name || isRemark(note) || note.Text == "" {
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
