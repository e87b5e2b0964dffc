package reports

import (
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/internal/terminal"
)

// markup is what GitHub's Markdown could take for formatting, HTML, a link or mathematics.
var markup = regexp.MustCompile("(?i)(www)(\\.)|([\\\\`*_~\\[\\]<>&|#$]|:/)")

// prose makes a line of text show as it is, anywhere but at the start of a line.
func prose(text string) string {
	escaped := markup.ReplaceAllString(oneLine(text), `$1\$2$3`)
	// GitHub finds addresses and mentions after it has undone escapes. An empty comment splits them.
	return strings.ReplaceAll(escaped, "@", "@<!---->")
}

// block shows text in a fence that nothing in it can close.
func block(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + terminal.Safe(text) + "\n" + fence + "\n"
}

// table lays out cells of plain text. The first row is the heading.
func table(rows ...[]string) string {
	var text strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			text.WriteString("| " + prose(cell) + " ")
		}
		text.WriteString("|\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return text.String()
}
