// Package terminal keeps users' text from acting on the terminal that shows it.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
)

// Safe spells out control characters, other than line ends and tabs.
func Safe(text string) string {
	var safe strings.Builder
	for _, char := range text {
		if unicode.IsControl(char) && char != '\n' && char != '\t' {
			fmt.Fprintf(&safe, `\x%02x`, char)
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}
