package suites_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/judge/sweep"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
)

// agreesWithSimulation holds the simulated cluster to what a real one just did, scenario by scenario.
func agreesWithSimulation(t *testing.T, bin, realOut string) {
	out := t.TempDir()
	if output, err := exec.Command(filepath.Join(bin, "wfconform"), "run", "--cluster", "simulated", "--out", out).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	simulated := map[string]reports.Scenario{}
	for _, entry := range readReport(t, out).Scenarios {
		simulated[entry.ID] = entry
	}
	hasFault := func(entry reports.Scenario) bool { return slices.Contains(entry.Labels, scenario.FaultLabel) }
	entries, skipped := slices.DeleteFunc(readReport(t, realOut).Scenarios, hasFault), 0
	for _, entry := range entries {
		switch virtual := simulated[entry.ID]; {
		case virtual.Outcome == judge.Skipped && !slices.Contains(entry.Labels, "smoke"):
			skipped++
		case entry.Outcome == judge.Skipped:
		case virtual.Outcome != entry.Outcome:
			t.Errorf("%s is %s on a real cluster and %s simulated", entry.ID, entry.Outcome, virtual.Outcome)
		case unfinishedAlike(virtual.Tree) != unfinishedAlike(entry.Tree) && !allowsSeveralTrees(t, filepath.Join(realOut, entry.Source)):
			t.Errorf("the trees of %s differ (-real +simulated):\n%s", entry.ID, cmp.Diff(entry.Tree, virtual.Tree))
		}
	}
	if skipped*10 > len(entries) {
		t.Errorf("%d of %d scenarios without a fault cannot be simulated, which is over one in ten", skipped, len(entries))
	}
}

// unfinishedAlike is for a play that ends while a pod is alive. Whether the engine has seen it start by then is a race.
func unfinishedAlike(tree string) string { return strings.ReplaceAll(tree, " Pending", " Running") }

func readReport(t *testing.T, dir string) *reports.Report {
	report, err := reports.Read(filepath.Join(dir, reports.JSONFile))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// allowsSeveralTrees reports a scenario that says outright that a race may go either way.
func allowsSeveralTrees(t *testing.T, file string) bool {
	scenarios, err := scenario.LoadPath(file)
	if err != nil {
		t.Fatal(err)
	}
	return !sweep.HasOneResult(scenarios[0])
}
