package archive_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func TestVerifyTakesNothingOfTheSuiteOnTrust(t *testing.T) {
	g := gomega.NewWithT(t)
	text, isProof := archive.Verify(reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass)), reportstest.SmallSuite)
	g.Expect(isProof).To(gomega.BeTrue(), text)
	for want, run := range map[string]*reports.Report{
		"its result is not conformant":   reportstest.SmallRun("a=passed b=known"),
		"uncommitted changes":            reportstest.SmallRun(reportstest.AllPass, func(r *reports.Report) { r.SuiteVersion = "v1.0.0+79b562e41c07.dirty" }),
		"it ran the fixtures":            reportstest.SmallRun(reportstest.AllPass, func(r *reports.Report) { r.FixturesDigest = scenario.SuiteDigest(reportstest.SmallSuite[1:]) }),
		"no pass of the core scenario b": reportstest.SmallRun("a=passed", func(r *reports.Report) { r.Settings.CoreScenarios = 1 }),
		"no pass of the core scenario a": reportstest.SmallRun(reportstest.AllPass, func(r *reports.Report) { r.Scenarios[0].Digest = format.Digest([]byte("easier")) }),
	} {
		text, isProof := archive.Verify(reportstest.OnDisk(t, run), reportstest.SmallSuite)
		g.Expect(isProof).To(gomega.BeFalse(), want)
		g.Expect(text).To(gomega.ContainSubstring(want))
	}
}
