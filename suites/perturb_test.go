package suites_test

import (
	"path/filepath"
	"testing"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/perturb"
	"github.com/wfconform/wfconform/internal/simulation"
)

// noFalseExpectationPasses perturbs the scenarios of a run that package perturb cannot, as they need a real cluster.
func noFalseExpectationPasses(t *testing.T, out string) {
	var tally perturb.Tally
	for _, entry := range readReport(t, out).Scenarios {
		if entry.Outcome != judge.Passed {
			continue
		}
		saved, err := scenario.LoadPath(filepath.Join(out, entry.Source))
		if err != nil {
			t.Fatal(err)
		}
		if lacking, _ := (simulation.Cluster{}).Lacks(t.Context(), saved[0]); lacking == "" || saved[0].Go != nil {
			continue
		}
		h, err := history.ReadFile(filepath.Join(out, entry.PlaysThat(judge.Passed)[0].History))
		if err != nil {
			t.Fatal(err)
		}
		trials, err := perturb.Try(saved[0], h)
		if err != nil {
			t.Errorf("%s: %v", entry.ID, err)
		}
		for _, survivor := range tally.Add(trials) {
			t.Errorf("%s still passes (%s) with %s", entry.ID, survivor.Kind, survivor.Change)
		}
	}
	t.Log(&tally)
}
