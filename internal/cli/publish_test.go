package cli

import (
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/suites"
)

// The scripts cannot reach this answer, as it takes a whole run on a real cluster.
func TestVerifyAcceptsAPassOfEveryBuiltInCoreScenario(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	suite, err := run.Options{Specs: suites.Specs(), TargetOptions: run.TargetOptions{Line: "3.6"}}.Selected()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	report := &reports.Report{SchemaVersion: reports.SchemaVersion, FixturesDigest: scenario.SuiteDigest(suite), Line: "3.6", Cluster: reports.Cluster{Type: "kind"}}
	for _, s := range suite {
		if s.Core() {
			report.Settings.CoreScenarios++
			report.Scenarios = append(report.Scenarios, reports.Scenario{
				ID: s.ID, Digest: format.Digest(s.Source), Core: true, Outcome: judge.Passed, Plays: []reports.Play{{Outcome: judge.Passed}},
			})
		}
	}
	report.Conclude()
	g.Expect(report.Write(dir, nil)).To(gomega.Succeed())

	var said strings.Builder
	command := verifyCommand()
	command.SetArgs([]string{dir})
	command.SetOut(&said)
	g.Expect(command.Execute()).To(gomega.Succeed())
	g.Expect(said.String()).To(gomega.ContainSubstring("is conformant to 3.6, with 0 defects"))
}
