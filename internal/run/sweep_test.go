package run

import (
	"context"
	"io"
	"testing"

	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/extensions/globals"
	"github.com/onsi/ginkgo/v2/formatter"
	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/schedule"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/specs"
	"github.com/wfconform/wfconform/reports"
)

// playOf is a play that the judge passes, in which the named Workflows succeed. The first is the scenario's own.
func playOf(g gomega.Gomega, s *scenario.Scenario, restartAfter int, names ...string) schedule.Play {
	h := &history.History{Header: history.Header{Version: history.FormatVersion, Scale: 1}, Events: []history.Event{{Alias: &history.Alias{Alias: history.MainWorkflow, Workflow: names[0]}}}}
	for _, name := range names {
		patch := map[string]any{"metadata": map[string]any{"name": name}, "status": map[string]any{"phase": "Succeeded"}}
		h.Events = append(h.Events, history.Event{Change: &history.Change{Kind: history.KindWorkflow, UID: name, Patch: patch}})
	}
	h.Events = append(h.Events, history.Event{Stop: &history.Stop{Cause: history.Played}})
	verdict := judge.Judge(s, h, judge.Options{})
	g.Expect(verdict).To(gomega.HaveField("Outcome", judge.Passed))
	return schedule.Play{Repeat: 1, RestartAfter: restartAfter, History: h, Verdict: verdict}
}

// failedSweep is the result of an engine that makes a second Workflow when it is restarted after its second write.
func failedSweep(g gomega.Gomega) *schedule.Result {
	s, err := scenario.Parse("s", "s", []byte(
		"{apiVersion: wfconform/v1, kind: Scenario, title: t, expect: {phase: Succeeded}}\n---\n{apiVersion: argoproj.io/v1alpha1, kind: Workflow}"))
	g.Expect(err).NotTo(gomega.HaveOccurred())
	plays := []schedule.Play{playOf(g, s, 0, "w"), playOf(g, s, 1, "w"), playOf(g, s, 2, "w", "copy")}
	plays[2].Verdict.Outcome = judge.Failed
	plays[2].Verdict.Findings = append(plays[2].Verdict.Findings,
		judge.Finding{Check: "sweep", Message: "against the undisturbed play, there were 2 workflows, not 1"})
	return &schedule.Result{Scenario: s, Plays: plays}
}

func TestASweepIsJudgedAgainToTheSameVerdict(t *testing.T) {
	g := gomega.NewWithT(t)
	cutShort := failedSweep(g)
	cutShort.Plays, cutShort.Unplayed = cutShort.Plays[:2], judge.Verdict{Outcome: judge.Inconclusive, Reason: "the run ended"}
	for want, result := range map[judge.Outcome]*schedule.Result{judge.Failed: failedSweep(g), judge.Inconclusive: cutShort} {
		evidence, settings := reports.Evidence{}, reports.Settings{Repeat: 1, Sweep: true}
		entry, err := describe(result, 1, "", evidence)
		g.Expect(entry, err).To(gomega.HaveField("Outcome", want))
		g.Expect(rejudge(settings, entry, evidence)).To(gomega.And(
			gomega.HaveField("Outcome", want), gomega.HaveField("Explanation", entry.Explanation)))
		g.Expect(rejudge(settings, entry, evidence)).To(gomega.Satisfy(func(again reports.Scenario) bool { return sameVerdict(again, entry) }))
	}
}

// finished is a harness that has its one result already.
type finished struct{ result *schedule.Result }

func (finished) Start([]*scenario.Scenario) error { return nil }
func (finished) Stop()                            {}
func (finished) RerunCommand(string) string       { return "" }
func (finished) Fail()                            {}

func (f finished) Result(context.Context, string) (*schedule.Result, error) { return f.result, nil }

func TestASpecFailsWithItsSweepUnlessThatIsKnown(t *testing.T) {
	formatter.ColorableStdOut, formatter.ColorableStdErr = io.Discard, io.Discard
	for _, c := range []struct {
		known  *target.KnownFailure
		passes bool
	}{{nil, false}, {&target.KnownFailure{Breaks: []string{"tree"}}, false}, {&target.KnownFailure{Breaks: []string{"sweep"}}, true}} {
		g := gomega.NewWithT(t)
		h := finished{failedSweep(g)}
		h.result.Known = c.known
		globals.Reset()
		suite, reporter := ginkgo.GinkgoConfiguration()
		g.Expect(specs.Run(h, h, specs.Config{
			Scenarios: []*scenario.Scenario{h.result.Scenario}, Labels: (*scenario.Scenario).AllLabels,
			Suite: suite, Reporter: reporter, Hide: func(text string) string { return text },
		})).To(gomega.Equal(c.passes), "known: %v", c.known)
	}
}
