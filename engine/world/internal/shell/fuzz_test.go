package shell

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// fuzzSteps ends an endless loop early. At proc.MaxSteps one takes a busy machine long enough to pass for a hang.
const fuzzSteps = 5000

func runBriefly(t *testing.T, script string) *trial {
	r := newTrial(t)
	r.Spend = func(int) {
		if r.Steps > fuzzSteps {
			r.SignalAll(proc.SIGKILL)
		}
	}
	return r.run(script)
}

// FuzzScript holds that any script ends or stalls, that it does the same each time, and that no fault of ours passes for an assumption.
func FuzzScript(f *testing.F) {
	for _, script := range slices.Concat(posixScripts, bashScripts, slices.Sorted(maps.Keys(virtualScripts))) {
		f.Add(script)
	}
	f.Add(`while unknown; do echo "<$l>"; done`)
	f.Fuzz(func(t *testing.T, script string) {
		first, again := runBriefly(t, script), runBriefly(t, script)
		for _, assumed := range first.assumed {
			if strings.Contains(assumed, "cannot be interpreted (runtime error") {
				t.Error(assumed)
			}
		}
		if first.status != again.status || first.took != again.took || first.stdout.String() != again.stdout.String() {
			t.Errorf("it exited with %d after %s and printed %q, then with %d after %s and printed %q",
				first.status, first.took, first.stdout.String(), again.status, again.took, again.stdout.String())
		}
	})
}
