package defect

import (
	"testing"

	"github.com/wfconform/wfconform/harness/target"
)

// A misspelt scenario would silence its warning in every version.
func TestEveryPatternNamesKnownFailures(t *testing.T) {
	all, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	listed, err := argo()
	if err != nil {
		t.Fatal(err)
	}
	failures, names := map[string]target.KnownFailure{}, map[string]bool{}
	for _, known := range listed.KnownFailures {
		failures[known.Scenario] = known
	}
	for _, d := range all {
		for _, id := range d.Scenarios {
			if _, isListed := failures[id]; !isListed {
				t.Errorf("%s: the argo target has no known failure of %s", d.Rule.ID, id)
			}
		}
		if names[d.ID()] {
			t.Errorf("%s: two defects are named %s", d.Rule.ID, d.ID())
		}
		names[d.ID()] = true
	}
}
