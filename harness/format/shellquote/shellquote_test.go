package shellquote_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/format/shellquote"
)

func TestShellReadsBackTheSameWords(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	words := []string{"", "two words", "it's", `"`, "$HOME", "`echo`", "^a/b$", "*", "~", "#", `a\b`, "a;b", "line\nbreak", "ünï", "{a,b}"}
	output, err := exec.Command("sh", "-c", shellquote.Join(append([]string{"printf", "%s|"}, words...))).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(output) != want {
		t.Errorf("the shell read %q (%v), not %q", output, err, want)
	}
}

func TestPlainWordsStayBare(t *testing.T) {
	const line = "bin/wfconform run --shard 1/2 --image=mirror.test:5000/busybox"
	if got := shellquote.Join(strings.Fields(line)); got != line {
		t.Errorf("got %s", got)
	}
}
