package scenario_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/scenario"
)

// FuzzParse holds that a scenario which is accepted can be played, and is the same when a saved run's copy of it is read.
func FuzzParse(f *testing.F) {
	f.Add("scaled: [duration]\nsteps: [{await: {phase: Failed, as: m}}, {resubmit: }]\npremise: [m < submitted]\n" + clean + "duration: 2s")
	f.Add(head + `rules: [TTL-01]
timeout: 9s
stubs: [{node: a, exit: 1}]
steps: [finish: {node: a, as: m}, wait: {until: m + 1s}, retry: {parameters: {p: 1}}, deletePod: {node: a}, patch: {kind: ConfigMap, name: c, merge: {}}]
expect:
  tree: |
    $wf DAG Failed
      a Pod Failed exit=1
  holds: [pod("a").spec.priority == 1]
  order: [created(a) < m]
  timing: [ended(a) <= m + 2*reaction]
  nodes: {a(0): {pods: 1}}
  at: {m: {phase: Running}}
` + workflow + `spec:
  parallelism: "2"
  templates: [{name: t, dag: {tasks: [{name: a}]}, retryStrategy: {limit: 2, backoff: {duration: 2, factor: 2}}}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: c}}`)
	f.Fuzz(func(t *testing.T, text string) {
		g := gomega.NewWithT(t)
		_, strictErr := scenario.ParseStrictly("s", "f", []byte(text))
		s, err := scenario.Parse("s", "f", []byte(text))
		if err != nil {
			g.Expect(strictErr).To(gomega.HaveOccurred(), "lint accepts what a saved run refuses")
			return
		}
		instance := scenario.Instance{Token: "t", Scale: 2}
		g.Expect(s.Instantiate(instance)).NotTo(gomega.BeEmpty())
		g.Expect(s.LongestSilence(2)).To(gomega.BeNumerically(">=", 0))
		again, err := scenario.Parse("s", "f", s.Source)
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(again.Instantiate(instance)).To(gomega.Equal(s.Instantiate(instance)))
	})
}
