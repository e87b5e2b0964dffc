package judge_test

import (
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/target"
)

func (h tape) harm() judge.Harm { return judge.HarmOf(h.builtIn(), h.History, h.verdict()) }

func (h tape) harmAgainst(fields string) judge.Harm {
	s := h.parse([]byte("apiVersion: wfconform/v1\nkind: Scenario\ntitle: t\n" + fields + "\n---\napiVersion: argoproj.io/v1alpha1\nkind: Workflow"))
	return judge.HarmOf(s, h.History, judge.Judge(s, h.History, judge.Options{}))
}

func hanging(t *testing.T, after string) tape {
	h := calm(t, exhaustLimit)
	h.giveUp(h.after(after), history.Stalled)
	return h
}

func TestTheHarmOfArgosDefects(t *testing.T) {
	g := gomega.NewWithT(t)
	g.Expect(recorded(t, "v3.4.11", workflowHooks).harm()).To(gomega.Equal(judge.FalseSuccess))
	g.Expect(recorded(t, "v3.5.5", outlivesTTL).harm()).To(gomega.Equal(judge.LostWork))
	g.Expect(recorded(t, "v4.1.2", beforeTTL).harm()).To(gomega.Equal(judge.LostWork))
	g.Expect(recorded(t, "v3.5.5", stepHooks).harm()).To(gomega.Equal(judge.WrongOutcome))
	g.Expect(recorded(t, "v4.1.2", stepHooks).harm()).To(gomega.BeEmpty())
	g.Expect(hanging(t, "node $wf[0].a(0) Running").harm()).To(gomega.Equal(judge.Hang))
}

func TestHarmFollowsFromWhatWasExpected(t *testing.T) {
	h := calm(t, outlivesTTL) // A fails, is retried by hand, and succeeds.
	for expect, want := range map[string]judge.Harm{
		`{phase: Failed, pods: 1}`:                                          judge.FalseSuccess,
		`{holds: ['workflow.status.phase == "Error"']}`:                     judge.FalseSuccess,
		`{tree: "$wf DAG Failed|Error\n  A Pod Succeeded"}`:                 judge.FalseSuccess,
		`{tree: "$wf DAG Succeeded\n  A Pod Succeeded\n  C Pod Succeeded"}`: judge.LostWork,
		`{pods: 1}`:               judge.RanTwice,
		`{nodes: {A: {pods: 1}}}`: judge.RanTwice,
		`{pods: 9}`:               judge.WrongOutcome,
		`{timing: [completed >= submitted + 1h]}`: judge.WrongOutcome,
		`{timing: [completed <= submitted + 1s]}`: judge.Late,
	} {
		h.Expect(h.harmAgainst("allowUnknown: [A, C]\nexpect: "+expect)).To(gomega.Equal(want), expect)
	}
}

// Targets store these lines, so their wording is a format.
func TestSymptomsLeaveOutWhatDiffersBetweenPlays(t *testing.T) {
	for finding, want := range map[judge.Finding][]string{
		{Check: "phase", Message: `the workflow is Running, not Failed (its message is "child 'a-bcdfghj-12' failed")`}: {"[phase] the workflow is Running, not Failed"},
		{Check: "at/m/tree", Message: "at `m` (+3.0s), a is Pending, not Failed; b is missing"}:                         {"[at/m/tree] a is unfinished, not Failed", "[at/m/tree] b is missing"},
		{Check: "pods", Message: "the number of pods created is 2, not 1: $wf.b; $wf.a"}:                                {"[pods] the number of pods created is 2, not 1"},
		{Check: "holds/1", Message: "`a ==\n  1` is false: its left side is \"x-bcdfghj-123\""}:                         {`[holds/1] the claim is false: its left side is "x*"`},
		{Check: "invariant/no-cycles", Message: "at +14.5s, it came 2.0s late"}:                                         {"[invariant/no-cycles] it came * late"},
		{Check: "message", Message: "any", Advisory: true}:                                                              nil,
	} {
		gomega.NewWithT(t).Expect(judge.Verdict{Findings: []judge.Finding{finding}}.Symptoms()).To(gomega.Equal(want))
	}
}

func TestAKnownFailureCoversOnlyItsSymptoms(t *testing.T) {
	h := recorded(t, "v4.1.2", beforeTTL)
	argo, err := target.Load("argo", target.Options{Version: "v4.1.2"})
	h.Expect(err).NotTo(gomega.HaveOccurred())
	covered := func(h tape) bool { return h.verdict().IsKnownAs(argo.KnownFailure(beforeTTL), h.harm()) }
	h.Expect(covered(h)).To(gomega.BeTrue())
	h.Expect(covered(calm(t, stepHooks))).To(gomega.BeFalse())
	h.reviseNode(h.after("the workflow is Succeeded"), "A", `{"outputs": {"exitCode": "7"}}`)
	h.Expect(covered(h)).To(gomega.BeFalse())
}

func TestAKnownHangExcusesNoOther(t *testing.T) {
	early, later := hanging(t, "node $wf[0].a(0) Running"), hanging(t, "node $wf[0].a(1) Running")
	known := target.KnownFailure{Symptoms: later.verdict().Symptoms()[:1]}
	early.Expect(known.Symptoms[0]).To(gomega.MatchRegexp(`^\[steps\] it never came \(unfinished: \$wf, .*\(1\)\)$`))
	early.Expect(early.verdict().SymptomsBeyond(known.Symptoms)).To(gomega.ContainElement(gomega.HavePrefix("[steps]")))
}

func TestTheNamesOfChecksExcuseNoHangAndNoFalseSuccess(t *testing.T) {
	stored := target.KnownFailure{Breaks: []string{"steps", "phase", "tree", "pods", "nodes", "holds", "order", "invariant", "keptUntil"}}
	for _, h := range []tape{hanging(t, "node $wf[0].a(0) Running"), recorded(t, "v3.4.11", workflowHooks), recorded(t, "v4.1.2", beforeTTL)} {
		h.Expect(h.verdict().OnlyBreaks(stored.Breaks)).To(gomega.BeTrue())
		h.Expect(h.verdict().IsKnownAs(&stored, h.harm())).To(gomega.Equal(h.harm() == judge.LostWork))
		h.Expect(h.verdict().OnlyBreaks([]string{"kept"})).To(gomega.BeFalse())
	}
}
