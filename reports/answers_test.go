package reports_test

import (
	"encoding/xml"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
	"github.com/wfconform/wfconform/reports/reportstest"
)

func TestNoViewSaysConformantWithoutTheDefects(t *testing.T) {
	g := gomega.NewWithT(t)
	r := reportstest.SmallRun("a=passed b=passed x=known y=known mine=failed", func(r *reports.Report) {
		r.Scenarios[2].Harm, r.Scenarios[3].Harm = judge.Hang, judge.FalseSuccess
	})
	saved := reportstest.OnDisk(t, r)
	matrix, err := archive.Matrix([]reports.Saved{saved})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(matrix).To(gomega.ContainSubstring("| 4.1 | conformant, 2/2 | 2 defects: 1 false success, 1 hang |"))
	verified, _ := archive.Verify(saved, reportstest.SmallSuite)
	g.Expect(verified).To(gomega.ContainSubstring("conformant to 4.1, with 2 defects"))

	views := map[string]string{"the terminal": r.Summary()}
	for _, name := range []string{reports.HTMLFile, reports.SummaryFile, reports.BadgeFile, reports.JUnitFile} {
		views[name] = string(written(t, r, name))
	}
	for name, text := range views {
		g.Expect(text).To(gomega.MatchRegexp(`(?i)conformant to 4\\?\.1, with 2 defects`), name)
		g.Expect(text).To(gomega.ContainSubstring("1 false success, 1 hang"), name)
	}
}

func TestClaimingLittleDoesNotLookLikeHavingNoDefect(t *testing.T) {
	gomega.NewWithT(t).Expect(reportstest.SmallRun("a=passed b=passed x=unsupported y=unsupported").Summary()).To(gomega.HaveSuffix(
		`Result: conformant to 4.1, with 0 defects in 2 of 4 scenarios.
  Is it compatible with 4.1? Yes: all 2 core scenarios passed.
  Is it right? No defect was found, but only 2 of the 4 scenarios were judged.
`))
}

func TestASkippedCoreScenarioLeavesNoAnswer(t *testing.T) {
	for words, want := range map[string]int{
		"a=passed b=skipped x=passed y=passed": 2, "a=passed b=passed x=skipped y=passed": 0, "a=failed b=skipped": 1,
	} {
		if got := reportstest.SmallRun(words).ExitStatus(); got != want {
			t.Errorf("%s exits %d, not %d", words, got, want)
		}
	}
}

func TestAnUnexpectedFailureNamesTheSymptomsThatAreNew(t *testing.T) {
	r := reportstest.SmallRun("a=failed", func(r *reports.Report) {
		s := &r.Scenarios[0]
		s.Explanation, s.Findings = "why", []judge.Finding{{Check: "tree", Message: "a is missing; b's hook is missing"}}
		s.KnownFailure = &reports.KnownFailure{Symptoms: []string{"[tree] a is missing"}}
	})
	gomega.NewWithT(t).Expect(r.Failures()).To(gomega.HaveSuffix("but not these symptoms:\n  - '[tree] b''s hook is missing'\n"))
}

func TestJUnitsRootHasOnlyTheAttributesThatJenkinsAllows(t *testing.T) {
	g := gomega.NewWithT(t)
	var root struct {
		Attributes []xml.Attr `xml:",any,attr"`
	}
	g.Expect(xml.Unmarshal(written(t, reportstest.SmallRun("a=passed b=skipped"), reports.JUnitFile), &root)).To(gomega.Succeed())
	g.Expect(root.Attributes).To(gomega.HaveEach(gomega.HaveField("Name.Local", gomega.BeElementOf("name", "time", "tests", "failures", "errors"))))
}
