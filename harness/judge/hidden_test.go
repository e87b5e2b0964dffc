package judge_test

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

const withStandIns = `{"version":1,"scenario":"s","hiddenFor":"another","epoch":"2030-01-01T00:00:00Z","reaction":1000000000,"scale":1}
{"at":0,"alias":{"alias":"wf","workflow":"w"}}
{"at":1,"change":{"kind":"Workflow","uid":"1","patch":{"metadata":{"name":"w","labels":{"redacted-001":"redacted-002","own":"a"}},` +
	`"spec":{"entrypoint":"main","volumes":[{"name":"redacted-003"}],"priorityClassName":"redacted-004"},"status":{"phase":"Succeeded",` +
	`"startedAt":"2030-01-01T00:00:00Z","outputs":{"parameters":[{"name":"o","value":"a redacted-004"}]}}}}}
{"at":2,"stop":{"cause":"played"}}
`

func TestAnExpectationThatReadsAStandInNeitherPassesNorBlames(t *testing.T) {
	g := gomega.NewWithT(t)
	h, err := history.Read(strings.NewReader(withStandIns))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	expecting := func(expectation string) *scenario.Scenario {
		s, err := scenario.Parse("s", "s.yaml", []byte("apiVersion: wfconform/v1\nkind: Scenario\ntitle: t\nexpect:\n  phase: Succeeded\n  "+expectation+`
---
{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {entrypoint: main, templates: [{name: main, suspend: {}}]}}`))
		g.Expect(err).NotTo(gomega.HaveOccurred())
		return s
	}
	for claim, outcome := range map[string]judge.Outcome{
		`workflow.spec.priorityClassName == "high"`:                             judge.Inconclusive,
		`workflow.spec.priorityClassName != "high"`:                             judge.Inconclusive,
		`len(workflow.spec.priorityClassName) > 5`:                              judge.Inconclusive,
		`workflow.spec.priorityClassName[0:1] != "h"`:                           judge.Inconclusive,
		`let p = workflow.spec?.priorityClassName; (p ?? "") != "a"`:            judge.Inconclusive,
		`none(workflow.spec.volumes, .name == "theirs")`:                        judge.Inconclusive,
		`not (toJSON(workflow.spec) contains "theirs")`:                         judge.Inconclusive,
		`workflow.metadata.labels.team == nil`:                                  judge.Inconclusive,
		`"team" not in keys(workflow.metadata.labels)`:                          judge.Inconclusive,
		`workflow.spec.priorityClassName != nil`:                                judge.Passed,
		`len(workflow.spec.volumes) == 1`:                                       judge.Passed,
		`workflow.spec.podGC?.labelSelector.matchLabels == nil`:                 judge.Passed,
		`workflow.metadata.labels.own == "a"`:                                   judge.Passed,
		`(date(workflow.status.startedAt) - date("2030-01-01")).Seconds() == 0`: judge.Passed,
		`workflow.spec.entrypoint == "other"`:                                   judge.Failed,
	} {
		g.Expect(judge.Judge(expecting("holds: ['"+claim+"']"), h, judge.Options{}).Outcome).To(gomega.Equal(outcome), claim)
	}
	output := expecting("outputs: {o: a high}")
	g.Expect(judge.Judge(output, h, judge.Options{}).Outcome).To(gomega.Equal(judge.Inconclusive))
	h.HiddenFor = format.Digest(output.Source)
	g.Expect(judge.Judge(output, h, judge.Options{}).Outcome).To(gomega.Equal(judge.Failed))
}
