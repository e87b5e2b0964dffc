// Package terminal keeps users' text from acting on the terminal that shows it.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
)

// Safe spells out control characters, other than line ends and tabs, and those that reorder a line.
func Safe(text string) string { return spellOut(text, `\x%02x`) }

// SafeJSON is Safe for JSON, whose value it keeps.
func SafeJSON(text string) string { return spellOut(text, `\u%04x`) }

// OneLine keeps a user's text from starting a line that would pass for ours, or for a command to a CI runner.
func OneLine(text string) string { return strings.ReplaceAll(Safe(text), "\n", `\n`) }

func spellOut(text, controlFormat string) string {
	var safe strings.Builder
	for _, char := range text {
		switch {
		case unicode.IsControl(char) && char != '\n' && char != '\t':
			fmt.Fprintf(&safe, controlFormat, char)
		case unicode.Is(unicode.Bidi_Control, char):
			fmt.Fprintf(&safe, `\u%04x`, char)
		default:
			safe.WriteRune(char)
		}
	}
	return safe.String()
}
