package simulate

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/wfconform/wfconform/reports/terminal"
)

// printable keeps a user's text from controlling the terminal, or breaking a table.
func printable(text string) string { return strings.ReplaceAll(terminal.OneLine(text), "\t", `\t`) }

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
