package doctor

import (
	"context"
	"strings"
	"testing"

	"github.com/onsi/gomega"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

func TestATrialPointsAtItsCause(t *testing.T) {
	late, wrong := judge.Finding{Check: "timing/1", Message: "too late"}, judge.Finding{Check: "steps", Message: "refused"}
	advice := judge.Finding{Check: "invariant/progress", Advisory: true}
	for _, test := range []struct {
		id       string
		verdict  judge.Verdict
		says     string
		problems int
	}{
		{"exec", judge.Verdict{Outcome: judge.Passed, Findings: []judge.Finding{advice}}, `^ok +exec`, 0},
		{"exec", judge.Verdict{Outcome: judge.Skipped, Reason: "no right"}, `^note +exec +not tried: no right`, 0},
		{"exec", judge.Verdict{Outcome: judge.Failed, Findings: []judge.Finding{late, advice}}, "(?s)^PROBLEM +reaction.*too late.*raise `reactionTime`", 1},
		{"exec", judge.Verdict{Outcome: judge.Inconclusive, Findings: []judge.Finding{late}}, `^warning +reaction.*lag`, 0},
		{"exec", judge.Verdict{Outcome: judge.Inconclusive, Reason: "upgrade failed"}, `(?s)^PROBLEM +exec.*upgrade failed.*kubectl exec`, 1},
		{"client", judge.Verdict{Outcome: judge.Failed, Findings: []judge.Finding{late, wrong}}, `(?s)^PROBLEM +client.*refused.*clientEnv`, 1},
	} {
		g, out := gomega.NewWithT(t), &strings.Builder{}
		findings := &Findings{Out: out}
		findings.tellTrial(&scenario.Scenario{ID: test.id}, test.verdict)
		g.Expect(out.String()).To(gomega.MatchRegexp(test.says))
		g.Expect(findings.Problems()).To(gomega.Equal(test.problems), test.says)
	}
}

func TestOnlyACoreScenarioThatIsLeftOutIsAProblem(t *testing.T) {
	scenarios := []*scenario.Scenario{{ID: "played"}, {ID: "core"}, {ID: "one", Features: []string{"f"}}, {ID: "two", Features: []string{"f"}}}
	forecast := func(_ context.Context, s *scenario.Scenario) judge.Verdict {
		switch {
		case s.ID == "played":
			return judge.Verdict{}
		case s.Core():
			return judge.Verdict{Outcome: judge.Skipped, Reason: "the target lacks the action stop"}
		}
		return judge.Verdict{Outcome: judge.Unsupported, Reason: "unclaimed"}
	}
	g, out := gomega.NewWithT(t), &strings.Builder{}
	findings := &Findings{Out: out}
	g.Expect(findings.Forecast(t.Context(), forecast, scenarios, false)).To(gomega.Equal(1))
	g.Expect(findings.Problems()).To(gomega.BeZero())
	g.Expect(out.String()).To(gomega.MatchRegexp(`note +scenarios +2 \(0 core\) would be unsupported: unclaimed\n +one two\n`))

	findings.Forecast(t.Context(), forecast, scenarios, true)
	g.Expect(findings.Problems()).To(gomega.Equal(1))
	g.Expect(out.String()).To(gomega.MatchRegexp("PROBLEM +scenarios +1 \\(1 core\\) would be skipped: .*\n +core\n +Remedy: .*`actions`"))

	g.Expect(findings.Forecast(t.Context(), forecast, scenarios[2:], true)).To(gomega.BeZero())
	g.Expect(out.String()).To(gomega.MatchRegexp(`PROBLEM +scenarios +none would be played`))
}
