package executor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAContainerOfASetRunsOnlyAfterItsDependencySucceeded(t *testing.T) {
	for mark, wantRun := range map[string]bool{markSucceeded: true, markBegun: false} {
		dir := t.TempDir()
		dependency, err := begin(outcomeFile(dir, "a"))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := dependency.WriteAt([]byte(mark), 0); err != nil {
			t.Fatal(err)
		}
		if got, err := readIfUnlocked(dependency.Name()); got != "" || err != nil {
			t.Fatalf("a living container reads as ended: %q, %v", got, err)
		}
		time.AfterFunc(2*pollInterval, func() { _ = dependency.Close() }) // as its exit would, even by SIGKILL
		plan, ran := &Plan{Set: &Set{Dependencies: map[string][]string{"b": {"a"}}}}, filepath.Join(dir, "ran")
		_, _, err = RunInSet(plan, dir, "b", []string{"touch", ran}, os.Stdout)
		if _, statErr := os.Stat(ran); (statErr == nil) != wantRun || (err == nil) != wantRun {
			t.Errorf("after the mark %q: %v, %v", mark, err, statErr)
		}
		if got, _ := readIfUnlocked(outcomeFile(dir, "b")); got != mark {
			t.Errorf("its own mark is %q, want %q", got, mark)
		}
	}
}

func TestAContainerOfASetTriesAgainUpToItsLimit(t *testing.T) {
	dir := t.TempDir()
	code, _, err := RunInSet(&Plan{Set: &Set{Tries: 3}}, dir, "a", []string{"sh", "-c", "echo try >> " + dir + "/log; exit 4"}, os.Stdout)
	log, _ := os.ReadFile(filepath.Join(dir, "log"))
	if tries := strings.Count(string(log), "try"); code != 4 || err != nil || tries != 3 {
		t.Errorf("exit code %d after %d tries: %v", code, tries, err)
	}
}
