package format_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/format"
)

func TestShellReadsBackTheSameWords(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("there is no bash")
	}
	words := []string{"", "two words", "it's", `"`, "$HOME", "`echo`", "^a/b$", "*", "~", "#", `a\b`, "a;b", "line\nbreak", "ünï", "{a,b}"}
	output, err := exec.Command("bash", "-c", format.ShellLine(append([]string{"printf", "%s|"}, words...))).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(output) != want {
		t.Errorf("the shell read %q (%v), not %q", output, err, want)
	}
}

func TestPlainWordsStayBare(t *testing.T) {
	const line = "bin/wfconform run --shard 1/2 --image=mirror.test:5000/busybox"
	if got := format.ShellLine(strings.Fields(line)); got != line {
		t.Errorf("got %s", got)
	}
}
