package simulate_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/programs/programstest"
)

func TestMaxDurationKillsTheSecondAttempt(t *testing.T) {
	const file = "testdata/max-duration.yaml"
	run(t, "", file, "-o", "json").expect(1).ended("Failed", "Max duration limit exceeded", "(0)=10", "(1)=143")
	run(t, "", file).expect(1, "+3m slow(1) main gets SIGTERM, because retryStrategy.backoff.maxDuration has run out", "(until +2m10s)")
}

func TestHooksOfRetriedNodesFireOnce(t *testing.T) {
	const step = ".hooks.running[0].first"
	run(t, "", "testdata/hooks.yaml", "-o", "json").expect(1).ended("Failed", "No more retries left",
		"(0)=100", "(1)=100", step+"(0)=100", step+"(1)=100", step+".hooks.running=0", step+".hooks.failed=0")
}

func TestRetriedWorkflowOutlivesItsTTL(t *testing.T) {
	const file, retry = "testdata/ttl.yaml", "--at=5s retry -p fail=false"
	run(t, "", file).expect(1, "Deleted: at +3")
	run(t, "", file, retry, "-o", "json").expect(0).ended("Succeeded", "", ".gate=0", ".long=0")
	if r := run(t, "", file, retry).expect(0, "+5s workflow the user asks to retry -p fail=false"); strings.Contains(r.stdout, "Deleted:") {
		t.Errorf("the workflow was not kept:\n%s", r.stdout)
	}
	run(t, "", file, "--at=1m retry").expect(2, "cannot retry at 1m0s", "not found")
}

func TestExpressionRetriesOnlyAKill(t *testing.T) {
	const file = "testdata/expression.yaml"
	run(t, "", file, "-ojson", "--stub=train.exit=1").expect(1).ended("Failed", "expression evaluated to false", "(0)=1")
	run(t, "", file, "-ojson", "--stub=train.oom").expect(1, "OOMKilled").ended("Failed", "No more retries left", "(0)=137", "(1)=137", "(2)=137")
}

func TestExhaustedStepEndsTheWorkflow(t *testing.T) {
	run(t, "", "testdata/retried-step.yaml", "-o", "json").expect(1).ended("Failed", "child 'doomed-4283675575' failed",
		"[0].only(0)=1", "[0].only(1)=1", "[0].only(2)=1", "[0].only(3)=1")
}

// BenchmarkProcess times the whole program, from its start to its exit.
func BenchmarkProcess(b *testing.B) {
	program := filepath.Join(programstest.Dir(b), "wfconform")
	for _, name := range []string{"max-duration", "hooks", "ttl", "expression", "retried-step"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if output, err := exec.CommandContext(b.Context(), program, "simulate", "testdata/"+name+".yaml").Output(); !strings.Contains(string(output), "Timeline:") {
					b.Fatalf("%v: %s", err, output)
				}
			}
		})
	}
}
