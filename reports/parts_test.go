package reports_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func TestResultsOfCoreAndFeatures(t *testing.T) {
	for name, test := range map[string]struct {
		run           *reports.Report
		core, feature string
	}{
		"all pass":         {reportstest.SmallRun(reportstest.AllPass), "conformant, 2/2", "conformant, 2/2"},
		"a known failure":  {reportstest.SmallRun("a=passed b=passed x=passed y=known"), "conformant, 2/2", "not conformant, 1/2"},
		"a skip":           {reportstest.SmallRun("a=failed b=passed x=passed y=skipped"), "not conformant, 1/2", "partial, 1/2"},
		"a second feature": {reportstest.SmallRun("a=passed b=passed x=passed y=unsupported"), "conformant, 2/2", "conformant, 1/1"},
		"none supported":   {reportstest.SmallRun("a=passed b=passed x=unsupported y=unsupported"), "conformant, 2/2", "partial, 0/0"},
		"no claim":         {reportstest.SmallRun("a=passed b=passed x=unsupported", func(r *reports.Report) { r.Target.Features = nil }), "conformant, 2/2", "not claimed"},
		"Ginkgo's filter":  {reportstest.SmallRun(reportstest.AllPass, func(r *reports.Report) { r.Settings.GinkgoFilter = "--ginkgo.skip z" }), "partial, 2/2", "partial, 2/2"},
		"other fixtures":   {reportstest.SmallRun(reportstest.AllPass, func(r *reports.Report) { r.Settings.Fixtures = "mine" }), "partial, 0/2", "partial, 0/2"},
		"an added failure": {reportstest.SmallRun(reportstest.AllPass + " mine=failed"), "conformant, 2/2", "conformant, 2/2"},
		"an added pass":    {reportstest.SmallRun("a=passed mine=passed x=passed"), "partial, 1/2", "partial, 1/2"},
	} {
		if core, feature := test.run.Core.String(), test.run.Features[0].String(); core != test.core || feature != test.feature {
			t.Errorf("%s gives %q and %q, not %q and %q", name, core, feature, test.core, test.feature)
		}
	}
}

func TestTheSummaryOfAFilteredRunCountsAFeaturesFailures(t *testing.T) {
	summary := reportstest.SmallRun("x=known", func(r *reports.Report) { r.Settings.Focus = "x" }).Summary()
	gomega.NewWithT(t).Expect(summary).To(gomega.ContainSubstring("  cap: not conformant: 1 of 2 scenarios failed\n"))
}

func TestAddedScenariosAreReportedApartAndFailTheRun(t *testing.T) {
	g, r := gomega.NewWithT(t), reportstest.SmallRun(reportstest.AllPass+" mine=failed ours=passed")
	g.Expect(r.Summary()).To(gomega.ContainSubstring("  added scenarios: 1/2\nResult: conformant to 4.1, with 0 defects."))
	g.Expect(r.Summary()).To(gomega.HaveSuffix("Besides, 1 added scenario failed.\n"))
	g.Expect(r.ExitStatus()).To(gomega.Equal(1))
}

func TestARateCountsRepeatsAndNotReruns(t *testing.T) {
	g := gomega.NewWithT(t)
	r := reportstest.SmallRun("a=known", func(r *reports.Report) {
		r.Settings.Repeat, r.Scenarios[0].Plays = 4, []reports.Play{
			{Repeat: 1, Outcome: judge.Inconclusive}, {Repeat: 1, Outcome: judge.Passed}, {Repeat: 2, Outcome: judge.Failed}, {Repeat: 3, Outcome: judge.Passed},
		}
	})
	g.Expect(r.Scenarios[0].Rate).To(gomega.Equal(&reports.Rate{Passed: 2, Failed: 1, Repeats: 4}))
	g.Expect(r.Reruns).To(gomega.Equal(1))
	g.Expect(r.Summary()).To(gomega.ContainSubstring("a gave mixed results: it passed 2 of 4"))
	g.Expect(r.Markdown()).To(gomega.ContainSubstring("| a | Wrong outcome: (passed 2 of 4)"))
	g.Expect(string(written(t, r, reports.JUnitFile))).To(gomega.ContainSubstring("(passed 2 of 4)"))
}

func TestAnEditNeverPassesForConformance(t *testing.T) {
	failing := func() *reports.Report { return reportstest.SmallRun("a=passed b=failed x=passed y=passed") }
	with := func(change func(*reports.Report)) *reports.Report {
		return reportstest.SmallRun(reportstest.AllPass, change)
	}
	for name, edited := range map[string]reports.Saved{
		"the result":     reportstest.OnDisk(t, failing(), `"not conformant"`, `"conformant"`),
		"an outcome":     reportstest.OnDisk(t, failing(), `"outcome": "failed"`, `"outcome": "passed"`),
		"what is core":   reportstest.OnDisk(t, reportstest.SmallRun("a=passed x=passed"), `"core": false`, `"core": true`),
		"the total":      reportstest.OnDisk(t, reportstest.SmallRun("a=passed"), `"coreScenarios": 2`, `"coreScenarios": 1`),
		"a filter":       reportstest.OnDisk(t, with(func(r *reports.Report) { r.Settings.Focus = "." }), `"focus": "."`, `"focus": ""`),
		"the cluster":    reportstest.OnDisk(t, with(func(r *reports.Report) { r.Cluster.Type = reports.Simulated }), `"type": "simulated"`, `"type": "kind"`),
		"an abort":       reportstest.OnDisk(t, with(func(r *reports.Report) { r.Aborted = "why" }), `"aborted": "why"`, `"aborted": ""`),
		"an alteration":  reportstest.OnDisk(t, with(func(r *reports.Report) { r.Altered = "how" }), `"altered": "how"`, `"altered": ""`),
		"the line":       reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass), `"line": "4.1"`, `"line": "3.6"`),
		"a harm":         reportstest.OnDisk(t, reportstest.SmallRun("a=passed b=passed x=known y=passed"), `"harm": "wrong outcome"`, `"harm": "late"`),
		"the engine":     reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass), "v2.0.0", "v3.0.0"),
		"the fixtures":   reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass), `"fixturesDigest": "sha256:`, `"fixturesDigest": "sha256:0`),
		"the checksum":   reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass), `"checksum"`, `"dropped"`),
		"a play's scale": reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass), `"scale": 1`, `"scale": 2`),
	} {
		g := gomega.NewWithT(t)
		g.Expect(edited.Conformance).To(gomega.Equal(reports.Partial), name)
		g.Expect(archive.Matrix([]reports.Saved{edited})).Error().To(reportstest.Saying("was edited"), name)
		g.Expect(archive.Publish(edited, t.TempDir(), false)).Error().To(reportstest.Saying("was edited"), name)
		g.Expect(archive.Compare(reportstest.SmallRun(reportstest.AllPass), edited.Report).Text()).To(gomega.ContainSubstring("of the new run: the report was edited"), name)
		// Writing it again gives it a fresh checksum, but does not clear it.
		g.Expect(reportstest.OnDisk(t, edited.Report).Conformance).To(gomega.Equal(reports.Partial), name)
	}
}

func TestSavingAReportAnotherWayIsNoEdit(t *testing.T) {
	resaved := reportstest.OnDisk(t, reportstest.SmallRun(reportstest.AllPass), "\n", "\r\n", "  ", "\t", `"schemaVersion"`, `"addedLater": 1, "schemaVersion"`, ": 10", ": 10.0")
	gomega.NewWithT(t).Expect(resaved.Conformance).To(gomega.Equal(reports.Conformant))
}
