package harness

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/scenario"
)

func TestADriverThatFetchedNoClientServesNoAction(t *testing.T) {
	g := gomega.NewWithT(t)
	with := func(steps string) []*scenario.Scenario {
		s, err := scenario.Parse("a", "a", []byte(`{apiVersion: wfconform/v1, kind: Scenario, title: A, rules: [STEPS-01], expect: {phase: Failed}, `+steps+`}
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: main, templates: [{name: main, suspend: {}}]}}`))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return []*scenario.Scenario{s}
	}
	plain, acting := with(""), with("steps: [{terminate: {}}]")
	for fields, serves := range map[string]bool{"": false, "engineDir: .": true} {
		d := New(Options{Cluster: Existing, Target: targetOf(t, "extends: argo\nversion: v4.1.2\n"+fields, "")})
		g.Expect(d.CheckClients(plain)).To(gomega.Succeed())
		g.Expect(d.supply(t.Context())).To(gomega.Succeed())
		g.Expect(d.Serves(plain)).To(gomega.BeTrue())
		g.Expect(d.Serves(acting)).To(gomega.Equal(serves), fields)
	}
}
