package scenario_test

import (
	"testing"

	"github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/harness/scenario"
)

const notes = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: notes}, data: {next: 'log-{{play.token}}'}}\n"

func TestEveryKindThatAScenarioNamesIsObserved(t *testing.T) {
	g := gomega.NewWithT(t)
	s, err := scenario.ParseStrictly("s", "f", []byte(head+`observes: [Widget.example.com]
steps: [{await: {holds: 'object("ConfigMap", "notes") != nil', as: m}}]
expect:
  holds: ['len(everMade("Workflow")) == 1']
  either: {a: 'len(objects("PodDisruptionBudget")) == 0'}
  at: {m: {advisory: ['all(objects("Event"), .reason != "")']}}
`+library+notes))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(s.Observed()).To(gomega.Equal([]schema.GroupKind{
		{Kind: "ConfigMap"}, {Kind: "Event"}, {Group: "policy", Kind: "PodDisruptionBudget"}, {Group: "example.com", Kind: "Widget"},
	}))
	g.Expect(s.Instantiate(scenario.Instance{Token: "t"})[1].Object).To(gomega.HaveKeyWithValue("data", map[string]any{"next": "log-t"}))
}

func TestLintChecksClaimsAboutOtherObjects(t *testing.T) {
	for claim, want := range map[string]string{
		`object("ConfigMapp", "notes") == nil`:             `did you mean "ConfigMap"?`,
		`len(objects(workflow.kind)) == 0`:                 "takes a kind in quotes",
		`len(objects("ConfigMap", "notes", "log")) == 0`:   "at most one name",
		`object("ConfigMap", "ntoes") == nil`:              `no manifest mentions "ntoes"`,
		`object("ConfigMap", "$other-notes") == nil`:       "starts with no Workflow's alias",
		`object("ConfigMap", "$wf-notes").dtaa == nil`:     `unknown field "dtaa"`,
		`all(everMade("Workflow"), .status.phase != "Ok")`: `phase is never "Ok"`,
	} {
		problems := problemsOf(head + "expect: {phase: Failed, holds: ['" + claim + "']}\n" + library + notes)
		gomega.NewWithT(t).Expect(problems).To(gomega.HaveExactElements(gomega.ContainSubstring(want)), claim)
	}
}
