package run

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/reports"
)

func TestEachOfGinkgosFiltersIsRecorded(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(ginkgoFilter(types.SuiteConfig{}, false)).To(gomega.BeEmpty())
	g.Expect(ginkgoFilter(types.SuiteConfig{}, true)).NotTo(gomega.BeEmpty())
	g.Expect(ginkgoFilter(types.SuiteConfig{
		FocusStrings: []string{"a", "b c"}, SkipStrings: []string{"d"}, FocusFiles: []string{"e"}, SkipFiles: []string{"f"}, LabelFilter: "g", SemVerFilter: "1.0",
	}, true)).To(gomega.Equal(
		"--ginkgo.focus a --ginkgo.focus 'b c' --ginkgo.skip d --ginkgo.focus-file e --ginkgo.skip-file f --ginkgo.label-filter g --ginkgo.sem-ver-filter 1.0"))
}

func TestPassingOnlySomeRepeatsIsNoPass(t *testing.T) {
	play := schedule.Play{Repeat: 1, History: &history.History{}, Verdict: judge.Verdict{Outcome: judge.Passed}}
	entry, err := describe(&schedule.Result{Scenario: &scenario.Scenario{ID: "a"}, Plays: []schedule.Play{play}}, 3, "", reports.Evidence{})
	gomega.NewWithT(t).Expect(entry, err).To(gomega.And(
		gomega.HaveField("Outcome", judge.Inconclusive), gomega.HaveField("Rate", &reports.Rate{Passed: 1, Repeats: 3})))
}

func TestAddedScenariosJoinTheSuiteWithoutChangingIt(t *testing.T) {
	g := gomega.NewWithT(t)
	suite, err := BuiltIn()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	chosen, err := Options{Added: fstest.MapFS{"acme/a.yaml": {Data: suite[0].Source}}, LabelFilter: "added && !core"}.selection(lineOf(nil))
	g.Expect(chosen.scenarios, err).To(gomega.ConsistOf(gomega.HaveField("ID", "acme/a")))
	g.Expect(scenario.SuiteDigest(chosen.suite)).To(gomega.Equal(scenario.SuiteDigest(suite)))

	err = chosen.add(fstest.MapFS{suite[0].ID + ".yaml": {Data: suite[0].Source}})
	g.Expect(err).To(gomega.MatchError(gomega.ContainSubstring("has the id of one of the suite")))
}

func TestAShellReadsTheRerunCommandAsItWasMeant(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	const text = "it's \"$(echo no)\" `echo no`; é * ~ \\\n#"
	options := Options{TargetOptions: TargetOptions{Target: text}, Fixtures: text, Nodes: 1, Repeat: 1}
	words, err := exec.Command("sh", "-c", `printf '%s\0' `+options.rerunCommand("kind", text)).Output()
	gomega.NewWithT(t).Expect(strings.Split(string(words), "\x00"), err).To(gomega.Equal([]string{
		"wfconform", "run", "--cluster", "kind", "--target", text, "--fixtures", text, "--focus", "^" + regexp.QuoteMeta(text) + "$", "",
	}))
}
