package run

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
)

func TestPassingOnlySomeRepeatsIsNoPass(t *testing.T) {
	play := results.Play{Repeat: 1, History: &history.History{}, Verdict: judge.Verdict{Outcome: judge.Passed}}
	result := &results.Result{Scenario: &scenario.Scenario{ID: "a"}, Plays: []results.Play{play}}
	result.Conclude(3)
	r := &Run{Rerun: func(string) string { return "" }, report: &reports.Report{Settings: reports.Settings{Repeat: 3}}}
	gomega.NewWithT(t).Expect(r.describe(result)).To(gomega.And(
		gomega.HaveField("Outcome", judge.Inconclusive), gomega.HaveField("Rate", &reports.Rate{Passed: 1, Repeats: 3})))
}

func TestAddedScenariosJoinTheSuiteWithoutChangingIt(t *testing.T) {
	g := gomega.NewWithT(t)
	suite, err := BuiltIn(nil)
	g.Expect(err).NotTo(gomega.HaveOccurred())
	chosen, err := Options{Added: fstest.MapFS{"acme/a.yaml": {Data: suite[0].Source}}, LabelFilter: "added && !core"}.Select(nil)
	g.Expect(chosen.Scenarios, err).To(gomega.ConsistOf(gomega.HaveField("ID", "acme/a")))
	g.Expect(scenario.SuiteDigest(chosen.suite)).To(gomega.Equal(scenario.SuiteDigest(suite)))

	_, err = Options{Added: fstest.MapFS{suite[0].ID + ".yaml": {Data: suite[0].Source}}}.Select(nil)
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("has the id of one of the suite")))
}

func TestAShellReadsTheRerunCommandAsItWasMeant(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	const text = "it's \"$(echo no)\" `echo no`; é * ~ \\\n#"
	options := Options{TargetOptions: TargetOptions{Target: text}, Fixtures: text, Harness: harness.Options{Cluster: harness.Kind, Kind: harness.KindOptions{Nodes: 1}, Repeat: 1}}
	words, err := exec.Command("sh", "-c", `printf '%s\0' `+options.RerunCommand(text)).Output()
	gomega.NewWithT(t).Expect(strings.Split(string(words), "\x00"), err).To(gomega.Equal([]string{
		"wfconform", "run", "--cluster", "kind", "--target", text, "--fixtures", text, "--focus", "^" + regexp.QuoteMeta(text) + "$", "",
	}))
}
