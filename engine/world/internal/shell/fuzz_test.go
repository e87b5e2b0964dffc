package shell

import (
	"strings"
	"testing"
)

// FuzzScript holds that any script ends or stalls, and that no fault of ours passes for an assumption.
func FuzzScript(f *testing.F) {
	for _, c := range examples() {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, script string) {
		for _, assumed := range newTrial(t).run(script).assumed {
			if strings.Contains(assumed, "cannot be interpreted (runtime error") {
				t.Error(assumed)
			}
		}
	})
}
