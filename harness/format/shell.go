package format

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// ShellLine writes a command line for people to paste.
func ShellLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		// Quote takes any = for an assignment, which an argument such as a.exit=0 is not.
		if quoted[i] = quote(word); i > 0 && isBare(strings.ReplaceAll(word, "=", "-")) {
			quoted[i] = word
		}
	}
	return strings.Join(quoted, " ")
}

func isBare(word string) bool { return quote(word) == word }

// quote goes line by line, since Quote writes a line end in a form that bash reads and dash does not.
func quote(word string) string {
	// Quote refuses only a NUL, which no argument can hold.
	lines := strings.Split(strings.ReplaceAll(word, "\x00", ""), "\n")
	for i, line := range lines {
		lines[i], _ = syntax.Quote(line, syntax.LangBash)
	}
	return strings.Join(lines, "'\n'")
}
