package explore_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/explore"
)

func TestArgosKnownFailuresLeaveMostWorkflowsToExplore(t *testing.T) {
	g := gomega.NewWithT(t)
	suite, err := scenario.Load(fixtures.FS(), "fixtures")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	argo, err := target.Load("argo", target.Options{Version: "v4.1.2", EngineDir: t.TempDir()})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	known, err := explore.Learn(t.Context(), argo, suite)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	drawn, matched := 0, 0
	for source := explore.NewSource(1, 0); drawn < 40; {
		for _, candidate := range source.Next(t.Context()) {
			if drawn++; known.Match(candidate) != "" {
				matched++
			}
		}
	}
	g.Expect(matched).To(gomega.And(gomega.BeNumerically(">", 0), gomega.BeNumerically("<", drawn/2)))
}
