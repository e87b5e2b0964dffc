package archive

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/results"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
)

// playOf is a play that the judge passes, in which the named Workflows succeed. The first is the scenario's own.
func playOf(g gomega.Gomega, s *scenario.Scenario, restartAfter int, names ...string) results.Play {
	h := &history.History{Header: history.Header{Version: history.FormatVersion, Scale: 1}, Events: []history.Event{{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: names[0]}}}}
	for _, name := range names {
		patch := map[string]any{"metadata": map[string]any{"name": name}, "status": map[string]any{"phase": "Succeeded"}}
		h.Events = append(h.Events, history.Event{Change: &history.Change{Kind: history.KindWorkflow, UID: name, Patch: patch}})
	}
	h.Events = append(h.Events, history.Event{Stop: &history.Stop{Cause: history.Played}})
	verdict := judge.Judge(s, h, judge.Options{})
	g.Expect(verdict).To(gomega.HaveField("Outcome", judge.Passed))
	return results.Play{Repeat: 1, RestartAfter: restartAfter, History: h, Verdict: verdict}
}

// failedSweep is the result of an engine that makes a second Workflow when it is restarted after its second write.
func failedSweep(g gomega.Gomega) *results.Result {
	s, err := scenario.Parse("s", "s", []byte(
		"{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Succeeded}}\n---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow}"))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	plays := []results.Play{playOf(g, s, 0, "w"), playOf(g, s, 1, "w"), playOf(g, s, 2, "w", "copy")}
	plays[2].Verdict.Outcome = judge.Failed
	plays[2].Verdict.Findings = append(plays[2].Verdict.Findings,
		judge.Finding{Check: "sweep", Message: "against the undisturbed play, there were 2 workflows, not 1"})
	return &results.Result{Scenario: s, Plays: plays}
}

func TestASweepIsJudgedAgainToTheSameVerdict(t *testing.T) {
	g := gomega.NewWithT(t)
	cutShort := failedSweep(g)
	cutShort.Plays, cutShort.Unplayed = cutShort.Plays[:2], judge.Verdict{Outcome: judge.Inconclusive, Reason: "the run ended"}
	for want, result := range map[judge.Outcome]*results.Result{judge.Failed: failedSweep(g), judge.Inconclusive: cutShort} {
		evidence, settings := reports.Evidence{}, reports.Settings{Repeat: 1, Sweep: true}
		result.Conclude(1)
		entry := Describe(result, "")
		g.Expect(Attach(&entry, result, evidence)).To(gomega.Succeed())
		g.Expect(entry.Outcome).To(gomega.Equal(want))
		g.Expect(judgeEntry(settings, entry, evidence)).To(gomega.And(
			gomega.HaveField("Outcome", want), gomega.HaveField("Explanation", entry.Explanation), gomega.HaveField("Findings", entry.Findings)))
	}
}

func TestAFailedSweepIsExpectedOnlyIfTheTargetListsIt(t *testing.T) {
	g := gomega.NewWithT(t)
	for check, isExpected := range map[string]bool{"tree": false, "sweep": true} {
		result := failedSweep(g)
		result.Known = &target.KnownFailure{Breaks: []string{check}}
		result.JudgeAgain(judge.Options{}, 1)
		g.Expect(Describe(result, "")).To(gomega.And(gomega.HaveField("Outcome", judge.Failed), gomega.HaveField("Expected", isExpected)))
	}
}
