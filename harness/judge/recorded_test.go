package judge_test

import (
	"path/filepath"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
)

func TestArgoGetsTheVerdictsOfItsKnownHistory(t *testing.T) {
	const deletedEarly = `\[keptUntil\] the workflow was deleted while Succeeded, at \+2\d\.\ds`
	// A play with no text passes.
	plays := []struct{ version, id, text string }{
		{"v3.4.11", workflowHooks, `the Retry node \$wf is Succeeded while its last attempt, \$wf\(0\), is Running`},
		{"v3.4.11", stepHooks, `\[tree\] .*a\(1\) is missing`},
		{"v3.4.11", outlivesTTL, `at \+1\d\.\ds, the workflow was deleted while Running`},
		{"v3.4.11", beforeTTL, deletedEarly},
		{"v3.4.11", maxDuration, ""},
		{"v3.4.11", exhaustLimit, ""},
		{"v3.4.11", byExitCode, `flaky went from Running to Pending`},

		{"v3.5.5", workflowHooks, ""},
		{"v3.5.5", stepHooks, `input "from" of b is "a hook", not "attempt 1"`},
		{"v3.5.5", outlivesTTL, `at \+1\d\.\ds, the workflow was deleted while Running`},
		{"v3.5.5", beforeTTL, deletedEarly},
		{"v3.5.5", maxDuration, ""},
		{"v3.5.5", exhaustLimit, ""},

		{"v4.1.2", workflowHooks, ""},
		{"v4.1.2", stepHooks, ""},
		{"v4.1.2", outlivesTTL, ""},
		{"v4.1.2", beforeTTL, deletedEarly},
		{"v4.1.2", maxDuration, ""},
		{"v4.1.2", exhaustLimit, ""},
		{"v4.1.2", byExitCode, ""},
		{"v4.1.2", backoff, ""},
		{"v4.1.2", oomKill, ""},
	}
	gomega.NewWithT(t).Expect(filepath.Glob("testdata/argo-*/*/*.jsonl")).To(gomega.HaveLen(len(plays)))
	for _, play := range plays {
		t.Run(play.version+"/"+play.id, func(t *testing.T) {
			h, want := recorded(t, play.version, play.id), judge.Passed
			if play.text != "" {
				want = judge.Failed
			}
			text := judge.Explain(h.builtIn(), h.History, h.verdict())
			h.Expect(h.verdict().Outcome).To(gomega.Equal(want), text)
			h.Expect(text).To(gomega.MatchRegexp(play.text))
		})
	}
}

func TestStrictFailsOnAdvisoryFindings(t *testing.T) {
	h := recorded(t, "v3.4.11", exhaustLimit)
	h.Expect(h.verdict().Findings).To(gomega.ConsistOf(gomega.HaveField("Advisory", true)))
	h.Expect(blamed(judge.Judge(h.builtIn(), h.History, judge.Options{Strict: true}))).To(gomega.ConsistOf("invariant/node-flags"))

	h = recorded(t, "v4.1.2", exhaustLimit)
	h.Expect(judge.Judge(h.builtIn(), h.History, judge.Options{Strict: true}).Outcome).To(gomega.Equal(judge.Passed))
}

func TestExplanationHasBothTreesAndTheTimeline(t *testing.T) {
	h := recorded(t, "v3.4.11", workflowHooks)
	h.Expect(judge.Explain(h.builtIn(), h.History, h.verdict())).To(gomega.MatchRegexp(
		`(?s)^What should happen:.*What broke:.*\[phase\] the workflow is Succeeded, not Failed.*Also noticed:.*nodeFlag` +
			`.*Expected tree:\n +\$wf +Retry +Failed.*Actual tree:\n +\$wf +Retry +Succeeded.*Timeline:.*> submit \$wf`))
}
