package scenario_test

import (
	"testing"

	"github.com/wfconform/wfconform/harness/scenario"
)

func TestAnUnknownRuleIsNamedWithItsLine(t *testing.T) {
	s, err := scenario.Parse("s", "s.yaml", []byte(`{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Failed},
rules: [TTL-01, RETRI-19]}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow}`))
	if err != nil {
		t.Fatal(err)
	}
	const want = `s.yaml:2:17: there is no rule "RETRI-19"; did you mean "RETRY-19"?`
	if err := scenario.CheckRules([]*scenario.Scenario{s}); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
