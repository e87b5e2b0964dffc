package lines_test

import (
	"slices"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/harness/target/lines"
)

func TestEachCoreIsOfScenariosThatItsReleasePassesAnywhere(t *testing.T) {
	g := gomega.NewWithT(t)
	suite, err := scenario.Load(fixtures.FS(), "fixtures")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for _, line := range lines.All() {
		argo, err := target.Load("argo", target.Options{Version: line.Release})
		g.Expect(err).NotTo(gomega.HaveOccurred())
		g.Expect(argo.Line).To(gomega.Equal(line.Name))
		line.Sort(suite)
		core := slices.DeleteFunc(slices.Clone(suite), func(s *scenario.Scenario) bool { return !s.Core() })
		g.Expect(core).To(gomega.HaveLen(len(line.Core)), "the line %s lists a scenario that is gone", line.Name)
		for _, s := range core {
			g.Expect(lines.PlaysAnywhere(s)).To(gomega.BeTrue(), s.ID)
			g.Expect(argo.KnownFailure(s.ID)).To(gomega.BeNil(), "%s is core in %s", s.ID, line.Name)
		}
	}
}

func TestATargetsOwnLine(t *testing.T) {
	g := gomega.NewWithT(t)
	for version, want := range map[string]string{
		"v3.5.5": "3.6", "v3.6.12": "3.6", "v3.7.0-rc1": "3.7", "v4.0.10": "4.0", "v4.1.2-acme.1": "4.1", "v99.0.0": lines.Newest().Name,
	} {
		g.Expect(target.Load("argo", target.Options{Version: version})).To(gomega.HaveField("Line", want), version)
	}
	g.Expect(target.Load("reference", target.Options{})).To(gomega.HaveField("Line", lines.Newest().Name))
	g.Expect(target.Load("argo", target.Options{Version: "v4.1.2", Line: "3.6"})).To(gomega.HaveField("Line", "3.6"))
	g.Expect(target.Load("reference", target.Options{Line: "3.5"})).Error().To(gomega.MatchError(gomega.ContainSubstring(`no line "3.5": give one of 3.6, `)))
}
