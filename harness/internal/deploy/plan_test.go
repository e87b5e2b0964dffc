package deploy_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/internal/deploy"
	"github.com/wfconform/wfconform/harness/target"
)

func TestPlanFindsWhatIsMissingBeforeAClusterStarts(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(deploy.NewPlan(&target.Target{Name: "e"}, "n", false)).Error().To(gomega.MatchError(gomega.ContainSubstring("use --cluster existing")))
	argo, err := target.Load("argo", target.Options{EngineDir: t.TempDir(), Version: "v4.1.2"})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(deploy.NewPlan(argo, "n", false)).Error().To(gomega.MatchError(gomega.MatchRegexp("a program that is missing.*workflow-controller")))
	g.Expect(deploy.NewPlan(argo, "n", true)).Error().To(gomega.MatchError(gomega.ContainSubstring("a file that is missing")))
}
