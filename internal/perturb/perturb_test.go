package perturb_test

import (
	"testing"
	"time"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/perturb"
	"github.com/wfconform/wfconform/internal/simulation"
)

// The scenarios that the simulated cluster cannot play are perturbed by TestConformance, in package suites.
func TestNoFalseExpectationPasses(t *testing.T) {
	scenarios, err := scenario.Load(fixtures.FS(), "fixtures")
	if err != nil {
		t.Fatal(err)
	}
	var tally perturb.Tally
	t.Cleanup(func() { t.Log(&tally) })
	for _, s := range scenarios {
		if lacking, _ := (simulation.Cluster{}).Lacks(t.Context(), s); lacking != "" {
			continue
		}
		t.Run(s.ID, func(t *testing.T) {
			t.Parallel()
			script := play.Script{Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: "x"}), Token: "x", Scale: 1, Reaction: time.Second}
			trials, err := perturb.Try(s, simulation.Play(t.Context(), script))
			if err != nil || len(trials) == 0 {
				t.Fatalf("%d trials: %v", len(trials), err)
			}
			for _, survivor := range tally.Add(trials) {
				t.Errorf("it still passes (%s) with %s", survivor.Kind, survivor.Change)
			}
		})
	}
}
