package programs

import (
	"regexp"
	"strings"
)

// SearchedBytes is how many bytes from the end of a log LastLines looks at.
const SearchedBytes = 64 << 10

// stump is the start of a word that was cut off. It could be that of a secret, and too short to be known for one.
var stump = regexp.MustCompile(`\b[[:alnum:]]{1,7}$`)

// LastLines picks the part of a Go program's log that best explains its death.
// After a panic it starts at the panic, which says more than the end of its trace.
func LastLines(text []byte) []string {
	const count, width = 15, 400
	lines := strings.Split(strings.TrimRight(string(text[max(len(text)-SearchedBytes, 0):]), "\n"), "\n")
	start := max(len(lines)-count, 0)
	for i, line := range lines[:start] {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			start = i
		}
	}
	lines = lines[start:min(start+count, len(lines))]
	for i, line := range lines {
		if len(line) > width {
			lines[i] = stump.ReplaceAllString(strings.ToValidUTF8(line[:width], ""), "") + "..."
		}
	}
	return lines
}
