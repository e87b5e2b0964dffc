package sweep_test

import (
	"testing"

	"github.com/wfconform/wfconform/harness/judge/sweep"
	"github.com/wfconform/wfconform/harness/scenario"
)

func TestWhichScenariosHaveOneResult(t *testing.T) {
	for expect, want := range map[string]bool{
		"phase: Failed":                         true,
		"phase: Running":                        false,
		"phase: Running, tree: $wf Pod Running": true,
		"tree: $wf Pod Failed|Error":            false,
		"either: {any: 'true'}":                 false,
	} {
		s, err := scenario.Parse("s", "s", []byte("{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {"+expect+"}}\n---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow}"))
		if err != nil {
			t.Fatal(err)
		}
		if got := sweep.HasOneResult(s); got != want {
			t.Errorf("%s: HasOneResult is %t", expect, got)
		}
	}
}
