package matchers_test

import (
	"slices"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/matchers"
	"github.com/wfconform/wfconform/harness/scenario"
)

func recorded(g gomega.Gomega, version string) *history.History {
	h, err := history.ReadFile("../judge/testdata/argo-" + version + "/ttl/retry-outlives-first-ttl.jsonl")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	h.Events = slices.DeleteFunc(h.Events, func(event history.Event) bool { return event.Lag != nil })
	return h
}

func TestScenarioMatchers(t *testing.T) {
	g := gomega.NewWithT(t)
	scenarios, err := scenario.LoadPath("../../fixtures/ttl/retry-outlives-first-ttl.yaml")
	g.Expect(err).NotTo(gomega.HaveOccurred())
	s, sound, broken := scenarios[0], recorded(g, "v4.1.2"), recorded(g, "v3.5.5")

	satisfy := matchers.Satisfy(s, judge.Options{})
	g.Expect(sound).To(satisfy)
	g.Expect(&history.History{}).NotTo(satisfy)
	g.Expect(broken).NotTo(satisfy)
	g.Expect(satisfy.FailureMessage(broken)).To(gomega.MatchRegexp(`(?s)deleted while Running.*Expected tree.*Actual tree.*Timeline`))

	all := matchers.BreakOnly(s, judge.Options{}, "invariant", "steps", "keptUntil", "phase", "tree", "nodes")
	g.Expect(broken).To(all)
	g.Expect(sound).NotTo(all)
	g.Expect(broken).NotTo(matchers.BreakOnly(s, judge.Options{}, "keptUntil"))
}

func TestTreesAndTimes(t *testing.T) {
	g := gomega.NewWithT(t)
	h := recorded(g, "v4.1.2")
	g.Expect(h).To(matchers.HaveTree("$wf DAG Succeeded\n A Pod Succeeded\n  B Pod Succeeded"))
	g.Expect(h).To(matchers.HaveTiming("deleted >= completed + 5s"))
	g.Expect(h).NotTo(matchers.HaveTiming("deleted >= completed + 9s"))
	g.Expect(h).To(matchers.HaveOrder("exited(A) < created(B)"))
	g.Expect(h).NotTo(matchers.HaveOrder("created(B) < exited(A)"))
	flat := matchers.HaveTree("$wf DAG Succeeded\n A Pod Succeeded\n B Pod Succeeded")
	g.Expect(h).NotTo(flat)
	g.Expect(flat.FailureMessage(h)).To(gomega.ContainSubstring("B is not a child of $wf"))
}

// An error fails a negated assertion too.
func TestWhatHasNoAnswerIsAnError(t *testing.T) {
	g := gomega.NewWithT(t)
	h := recorded(g, "v4.1.2")
	for _, matcher := range []gomega.OmegaMatcher{matchers.HaveTree("$wf"), matchers.HaveTiming("deleted"), matchers.HaveOrder("deleted")} {
		g.Expect(matcher.Match(h)).Error().To(gomega.HaveOccurred())
	}
	late := matchers.HaveTiming("deleted <= completed + 1s")
	g.Expect(late.Match("text")).Error().To(gomega.MatchError(gomega.ContainSubstring("not string")))
	g.Expect(h).NotTo(late)
	end := replay.Final(h).Now
	h.Events = append(h.Events, history.Event{At: end, Lag: &history.Lag{Source: history.LagAPI, Delay: end}})
	g.Expect(late.Match(h)).Error().To(gomega.MatchError(gomega.HavePrefix("inconclusive")))
}
