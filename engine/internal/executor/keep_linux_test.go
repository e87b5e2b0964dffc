package executor

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

func TestOutputsAndTheLogAreLeftBeforeTheSaverGoesOn(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(t.TempDir())
	keep := &Keep{Logs: true, Outputs: []Kept{{Path: "file", Archive: &artifact.Archive{None: &struct{}{}}}, {Path: "missing"}, {Path: "pipe"}}}
	end, err := keep.Begin(dir, "main")
	if err != nil {
		t.Fatal(err)
	}
	// The saver has been told to end, and still waits for a container that has begun.
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	left := make(chan string)
	go func() {
		_ = AwaitEnd(ctx, dir, "main")
		content, _ := os.ReadFile(KeptPath(dir, 0))
		left <- string(content)
	}()
	_, _, runErr := Run(&Plan{}, []string{"sh", "-c", "sleep 0.2; echo out; echo error >&2; echo value > file; mkfifo pipe"}, os.Stdout)
	if err := end(); err != nil || runErr != nil {
		t.Fatal(err, runErr)
	}
	log, _ := os.ReadFile(LogPath(dir, "main"))
	problem, _ := os.ReadFile(KeptPath(dir, 2) + ProblemSuffix)
	_, missingErr := os.Stat(KeptPath(dir, 1))
	if content := <-left; content != "value\n" || len(log) != len("out\nerror\n") || !strings.Contains(string(problem), "neither a file nor a folder") || missingErr == nil {
		t.Errorf("output %q, log %q, problem %q, missing output: %v", content, log, problem, missingErr)
	}
}

func TestAContainerThatNeverBeginsIsAwaitedUntilThePodEnds(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if err := AwaitEnd(ctx, t.TempDir(), "main"); err != nil || ctx.Err() == nil {
		t.Errorf("%v, with the context at %v", err, ctx.Err())
	}
}
