package spec_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/spec"
)

const workflow = "apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nspec:\n  entrypoint: main\n"

func body(*spec.Play) {}

func TestWhatASpecUsesIsKnownBeforeItIsPlayed(t *testing.T) {
	g := gomega.NewWithT(t)
	given := func(use string) spec.Given { return spec.Given{Manifests: workflow, Uses: []string{use}} }
	scenarios, err := spec.Describe("area", spec.DescribeTable("table", "title", given, func(*spec.Play, string) {},
		spec.Entry("fault", "writeFault"), spec.Entry("action", "retry.parameters"), spec.Entry("logs", "logs"),
	)).Scenarios()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	fault, action, logs := scenarios[0], scenarios[1], scenarios[2]
	g.Expect(fault.ID).To(gomega.Equal("area/table/fault"))
	g.Expect(fault.Needs()).To(gomega.ConsistOf(scenario.WriteFaults))
	g.Expect(fault.AllLabels()).To(gomega.ConsistOf("area", "extended", "fault", "go"))
	verb, retry := action.Steps[len(action.Steps)-1].UserAction()
	g.Expect(verb).To(gomega.Equal("retry"))
	g.Expect(retry.Options()).To(gomega.ConsistOf(gomega.HaveField("Name", "parameters")))
	g.Expect([]bool{action.ReadsLogs(), logs.ReadsLogs()}).To(gomega.HaveExactElements(false, true))
}

func TestABadDeclarationIsRefusedWithItsPlace(t *testing.T) {
	sound := spec.It("name", "title", spec.Given{Manifests: workflow}, body)
	for message, tree := range map[string]spec.Tree{
		`another spec has that id`:              spec.Describe("area", sound, sound),
		`lower-case letters`:                    spec.It("../name", "title", spec.Given{Manifests: workflow}, body),
		`it has no body`:                        spec.It("name", "title", spec.Given{Manifests: workflow}, nil),
		`no Workflow`:                           spec.It("name", "title", spec.Given{}, body),
		`"reboot" is not`:                       spec.It("name", "title", spec.Given{Manifests: workflow, Uses: []string{"reboot"}}, body),
		`"stop.parameters" is not`:              spec.It("name", "title", spec.Given{Manifests: workflow, Uses: []string{"stop.parameters"}}, body),
		`there is no rule "RETRY-999"`:          spec.It("name", "title", spec.Given{Manifests: workflow, Rules: []string{"RETRY-999"}}, body),
		`line 5 of its manifests: .*"templtes"`: spec.It("name", "title", spec.Given{Manifests: workflow + "  templtes: []\n"}, body),
	} {
		_, err := tree.Scenarios()
		gomega.NewWithT(t).Expect(err).To(gomega.MatchError(gomega.MatchRegexp(`^scenario_test.go:\d+: the spec .*` + message)))
	}
}
