// Package markdown lays out users' text so that GitHub shows it as it is.
package markdown

import (
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/reports/terminal"
)

// markup is what GitHub's Markdown could take for formatting, HTML, a link or mathematics.
var markup = regexp.MustCompile("(?i)(www)(\\.)|([\\\\`*_~\\[\\]<>&|#$]|:/)")

// Prose makes a line of text show as it is, anywhere but at the start of a line.
func Prose(text string) string {
	escaped := markup.ReplaceAllString(terminal.OneLine(text), `$1\$2$3`)
	// GitHub finds addresses and mentions after it has undone escapes. An empty comment splits them.
	return strings.ReplaceAll(escaped, "@", "@<!---->")
}

// Block shows text in a fence that nothing in it can close.
func Block(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "text\n" + terminal.Safe(text) + "\n" + fence + "\n"
}

// Table lays out cells of plain text. The first row is the heading.
func Table(rows ...[]string) string {
	var text strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			text.WriteString("| " + Prose(cell) + " ")
		}
		text.WriteString("|\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return text.String()
}
