package main

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/target/lines"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func runsOf(version string, words ...string) (runs []reports.Saved) {
	for _, each := range words {
		runs = append(runs, reports.Saved{Report: reportstest.SmallRun(each, func(r *reports.Report) { r.Engine.Version = version })})
	}
	return runs
}

func TestCoreIsWhatPassedEveryTime(t *testing.T) {
	const older = "a=passed b=passed x=unsupported y=unsupported"
	g := gomega.NewWithT(t)
	runs := append(runsOf("v3.10.1", reportstest.AllPass, "a=passed b=failed x=passed y=passed", reportstest.AllPass), runsOf("v3.9.4", older, older, older)...)
	g.Expect(measure(reportstest.SmallSuite, runs)).To(gomega.Equal([]lines.Line{
		{Name: "3.9", Release: "v3.9.4", Core: []string{"a", "b"}}, {Name: "3.10", Release: "v3.10.1", Core: []string{"a", "x", "y"}},
	}))
	g.Expect(measure(reportstest.SmallSuite, runsOf("v3.9.4", older, older))).Error().To(reportstest.Saying("only 2 times"))
	g.Expect(measure(reportstest.SmallSuite, append(runs, runsOf("v3.9.5", older)...))).Error().To(reportstest.Saying("different releases"))

	// No release fails a, so it takes one pass of each. One fails b.
	runs[3].Scenarios[0].Digest = "of an earlier file"
	g.Expect(measure(reportstest.SmallSuite, runs)).To(gomega.HaveLen(2))
	runs[3].Scenarios[1].Digest = "of an earlier file"
	g.Expect(measure(reportstest.SmallSuite, runs)).Error().To(reportstest.Saying("passed b, as it now is, only 2 times"))
}
