package archive_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/archive/resultstest"
)

func TestVerifyTakesNothingOfTheSuiteOnTrust(t *testing.T) {
	g := gomega.NewWithT(t)
	text, isProof := archive.Verify(resultstest.OnDisk(t, resultstest.SmallRun(resultstest.AllPass)), resultstest.SmallSuite)
	g.Expect(isProof).To(gomega.BeTrue(), text)
	for want, run := range map[string]*reports.Report{
		"its result is not conformant":   resultstest.SmallRun("a=passed b=known"),
		"uncommitted changes":            resultstest.SmallRun(resultstest.AllPass, func(r *reports.Report) { r.SuiteVersion = "v1.0.0+79b562e41c07.dirty" }),
		"it ran the fixtures":            resultstest.SmallRun(resultstest.AllPass, func(r *reports.Report) { r.FixturesDigest = scenario.SuiteDigest(resultstest.SmallSuite[1:]) }),
		"no pass of the core scenario b": resultstest.SmallRun("a=passed", func(r *reports.Report) { r.Settings.CoreScenarios = 1 }),
		"no pass of the core scenario a": resultstest.SmallRun(resultstest.AllPass, func(r *reports.Report) { r.Scenarios[0].Digest = format.Digest([]byte("easier")) }),
	} {
		text, isProof := archive.Verify(resultstest.OnDisk(t, run), resultstest.SmallSuite)
		g.Expect(isProof).To(gomega.BeFalse(), want)
		g.Expect(text).To(gomega.ContainSubstring(want))
	}
}
