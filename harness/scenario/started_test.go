package scenario_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wfconform/wfconform/harness/scenario"
)

const (
	aCron     = "---\n{apiVersion: argoproj.io/v1alpha1, kind: CronWorkflow, metadata: {name: job}, spec: {schedules: ['@every 4s', '0 * * * *']}}\n"
	aWorkflow = "---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {}}\n"
)

func withStarted(fields, manifests string) (*scenario.Scenario, error) {
	return scenario.ParseStrictly("s", "s", []byte("{apiVersion: wfconform/v1, kind: Scenario, title: t, "+fields+"}\n"+manifests))
}

func TestAliasesOfStartedWorkflows(t *testing.T) {
	for _, c := range []struct{ fields, manifests, aliases, refusal string }{
		{"expect: {pods: 1}", aCron, "wf", ""},
		{"expect: {pods: 1}", aCron + aWorkflow, "wf", ""},
		{"started: [child], expect: {pods: 1}", aWorkflow, "wf child", ""},
		{"started: [], expect: {holds: ['true']}", aCron, "", ""},
		{"started: [], expect: {pods: 1}", aCron, "", "can expect only claims"},
		{"started: [first], expect: {pods: 1}", aCron, "", "must have wf"},
		{"started: [wf, wf], expect: {pods: 1}", aCron, "", "no other Workflow has"},
		{"started: [wf], expect: {pods: 1}", aWorkflow, "", "no other Workflow has"},
		{"started: [wf], expect: {pods: 1}", "", "", "no Workflow follows"},
		{"steps: [{submit: {}}], expect: {pods: 1}", aCron, "", "no step can submit it"},
	} {
		s, err := withStarted(c.fields, c.manifests)
		if err != nil && (c.refusal == "" || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s: %v", c.fields, err)
		} else if err == nil && (c.refusal != "" || !slices.Equal(s.Aliases(), strings.Fields(c.aliases))) {
			t.Errorf("%s: it is accepted, with the aliases %v", c.fields, s.Aliases())
		}
	}
}

func TestOnlyIntervalsStretch(t *testing.T) {
	s, err := withStarted("scaled: [schedules], expect: {pods: 1}", aCron)
	if err != nil {
		t.Fatal(err)
	}
	spec := s.Instantiate(scenario.Instance{Token: "x", Scale: 3})[0].Object["spec"].(map[string]any)
	if got := spec["schedules"].([]any); !slices.Equal(got, []any{"@every 12s", "0 * * * *"}) || s.LongestSilence(3) != 24*time.Second {
		t.Errorf("the schedules are %v, and the longest silence is %v", got, s.LongestSilence(3))
	}
}
