package reports_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/reportstest"
)

var tagsAndSpace = regexp.MustCompile(`(?s)(<style>.*?</style>|<[^>]*>|\s)+`)

func words(page string) string { return tagsAndSpace.ReplaceAllString(page, " ") }

func inOrder(parts ...string) gomega.OmegaMatcher {
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	return gomega.MatchRegexp(strings.Join(parts, ".*"))
}

func TestThePageLeadsWithTheVerdictAndExplainsEachFailure(t *testing.T) {
	gomega.NewWithT(t).Expect(words(sampleRun(t).page(t))).To(inOrder(
		"Not conformant, with 3 defects", "2 lost work, 1 wrong outcome. Unexpected: 2.", "Failed 2", outlivesTTL, "the workflow was deleted while Running",
		"TTL-05 A workflow that was retried by hand is not deleted while it runs again",
		"Expected Actual", "A Pod Succeeded exit=0 A Pod Running wrong phase", "B Pod Succeeded exit=0 missing",
		"Timeline", "secondsAfterFailure falls due", "Processing workflow", "wfconform run --focus",
		"Inconclusive 1", "a watch broke", "Failed as expected 1", beforeTTL, "Passed 2",
	))
}

func TestTheHeadlineHidesNoFailure(t *testing.T) {
	for scenarios, want := range map[string]string{
		"passed passed":         "Conformant, with 0 defects Is it compatible? Yes: all 2 core scenarios passed. Is it right? No defect was found in 2 scenarios. 2 Passed",
		"passed passed +failed": "Conformant, with 1 defect Failed area/failed Is it compatible? Yes: all 2 core scenarios passed. Is it right? No: 1 unrated. Unexpected: 1.",
		"passed known":          "Not conformant, with 1 defect Is it compatible? No: 1 of 2 core scenarios failed. Is it right? No: 1 unrated. The target lists all as known.",
		"":                      "Is it compatible? Not shown: 0 of 2 core scenarios ran and passed. Is it right? Not shown",
	} {
		run := sample{Report: reportOf(scenarios)}
		run.Conclude()
		gomega.NewWithT(t).Expect(words(run.page(t))).To(gomega.ContainSubstring(want))
	}
}

func TestThePageGivesEachFeaturesResultAndTheSuitesIdentity(t *testing.T) {
	run := sample{Report: reportOf("passed passed +passed +known")}
	run.SuiteVersion, run.FixturesDigest, run.Target.Features = "v1+abc", format.Digest(nil), []string{"a", "b"}
	run.Scenarios[2].Features, run.Scenarios[3].Features = []string{"a"}, []string{"b"}
	run.Settings.FeatureScenarios = map[string]int{"a": 1, "b": 1, "c": 1}
	run.Conclude()
	gomega.NewWithT(t).Expect(words(run.page(t))).To(inOrder(
		"1 of 3 extended features conformant", "core conformant, 2/2 a conformant, 1/1 b not conformant, 0/1, 1 failed as expected c not claimed",
		"v1&#43;abc", format.ShortDigest(run.FixturesDigest),
	))
}

func TestThePageShowsThePlayThatGaveTheVerdict(t *testing.T) {
	result := replayed(t, outlivesTTL)
	for _, repeat := range []int{2, 3} {
		play := result.Plays[0]
		play.Repeat, play.Duration, play.Logs = repeat, play.Duration+time.Second, map[string][]byte{"engine.log": fmt.Append(nil, "log of repeat ", repeat)}
		result.Plays = append(result.Plays, play)
	}
	result.Plays[0].Verdict.Outcome = "passed"
	run := runOf(t, result)
	run.Settings.Repeat = 3
	run.Conclude()
	gomega.NewWithT(t).Expect(words(run.page(t))).To(inOrder("mixed: passed 1 of 3", "log of repeat 2", "repeat 2, scale 1 · history shown above"))
}

func TestThePageListsOnlyThePlaysOfASweepThatDidNotPass(t *testing.T) {
	run := runOf(t, replayed(t, outlivesTTL))
	entry := &run.Scenarios[0]
	entry.Plays[0].RestartAfter = 30
	entry.Plays = append(slices.Repeat([]reports.Play{{Outcome: judge.Passed}}, 30), entry.Plays...)
	gomega.NewWithT(t).Expect(words(run.page(t))).To(inOrder("Plays 1 of 31 listed; report.json has all failed in", "engine restarted after write 30"))
}

func TestThePageShowsATreeThatWasWrongAtAMark(t *testing.T) {
	g, result := gomega.NewWithT(t), replayed(t, outlivesTTL)
	source := strings.Replace(string(result.Scenario.Source), "\nexpect:\n", "\nexpect:\n  at: {failed: {tree: $wf DAG Error}}\n", 1)
	var err error
	result.Scenario, err = scenario.Parse(outlivesTTL, outlivesTTL, []byte(source))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	result.Plays[0].Verdict = judge.Judge(result.Scenario, result.Plays[0].History, judge.Options{})
	g.Expect(words(runOf(t, result).page(t))).To(inOrder("Tree at failed", "$wf DAG Error $wf DAG Failed wrong phase", "A Pod Failed exit=1 extra"))
}

func TestThePageFallsBackOnTheReportsOwnWords(t *testing.T) {
	for want, spoil := range map[string]func(sample){
		"it was not kept with the report": func(run sample) { clear(run.evidence) },
		"history.jsonl":                   func(run sample) { run.evidence[run.Scenarios[0].Plays[0].History] = []byte("[") },
		"scenario.txt":                    func(run sample) { run.evidence[run.Scenarios[0].Source] = []byte("\n") },
	} {
		run := runOf(t, replayed(t, outlivesTTL))
		spoil(run)
		gomega.NewWithT(t).Expect(words(run.page(t))).To(inOrder("TTL-05", want, "Expected tree:", "wfconform run"))
	}
}

func TestThePageEscapesMarkupAndSpellsOutWhatCannotBeSeen(t *testing.T) {
	g, page := gomega.NewWithT(t), awkwardRun(t).page(t)
	g.Expect(utf8.ValidString(page)).To(gomega.BeTrue())
	g.Expect(page).To(gomega.ContainSubstring("\ufffd\ufffd" + `\x1b[31m\u202e`))
	g.Expect(regexp.MustCompile(`<(img|script|style)\b|href="javascript`).FindAllString(page, -1)).To(gomega.ConsistOf("<style", "<img", "<script"))
}

func TestThePageOfALargeRunStaysSmall(t *testing.T) {
	g, run := gomega.NewWithT(t), runOf(t, replayed(t, stepHooks), replayed(t, "retry/steps-exhaust-limit"))
	failure, pass := run.Scenarios[0], run.Scenarios[1]
	log := []byte("first line\n" + strings.Repeat("level=info msg=\"Processing workflow\" phase=Running\n", 20_000) + "last line\n")
	run.evidence[failure.Plays[0].Logs[0]] = log
	saved, err := history.Read(bytes.NewReader(run.evidence[failure.Plays[0].History]))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	for _, pod := range replay.Final(saved).Pods {
		file := "evidence/" + pod.Name + ".main.log"
		run.evidence[file], failure.Plays[0].Logs = log, append(failure.Plays[0].Logs, file)
	}
	run.Scenarios = slices.Concat(slices.Repeat([]reports.Scenario{failure}, 60), slices.Repeat([]reports.Scenario{pass}, 240))
	page := run.page(t)
	t.Logf("%d bytes", len(page))
	g.Expect(len(page)).To(gomega.BeNumerically("<", 3<<20))
	for _, part := range []string{">first line\n", "bytes are left out", "last line\n<"} {
		g.Expect(strings.Count(page, part)).To(gomega.Equal(60*len(failure.Plays[0].Logs)), part)
	}
	g.Expect(strings.Count(page, "$wf[0].a(1) · main")).To(gomega.Equal(60))
}

func TestAPageThatIsNotOursIsKept(t *testing.T) {
	g, dir := gomega.NewWithT(t), t.TempDir()
	file := reportstest.Put(g, dir, reports.HTMLFile, "mine")
	g.Expect(reportOf("passed").Write(dir, nil)).To(gomega.MatchError(gomega.ContainSubstring("will not replace")))
	g.Expect(os.ReadFile(file)).To(gomega.BeEquivalentTo("mine"))
}
