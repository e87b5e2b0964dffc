package terminal_test

import (
	"testing"

	"github.com/wfconform/wfconform/reports/terminal"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"ünï 日本\n\tnext":   "ünï 日本\n\tnext",
		"\x1b[2Jcleared":   `\x1b[2Jcleared`,
		"FAILED\rpassed\a": `FAILED\x0dpassed\x07`,
		"\u009b31m":        `\x9b31m`,
		"\u202edeliaf":     `\u202edeliaf`,
		"\x9b31m":          "\ufffd31m",
	} {
		if got := terminal.Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, not %q", text, got, want)
		}
	}
}
