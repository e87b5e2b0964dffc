// Package matchers has Gomega matchers for a *history.History.
package matchers

import (
	"fmt"
	"strings"

	"github.com/onsi/gomega/types"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Satisfy matches a history that passes a scenario: its premise, its expectations and the invariants.
func Satisfy(s *scenario.Scenario, options judge.Options) types.GomegaMatcher {
	return haveVerdict(s, options, "satisfy "+s.ID, func(verdict judge.Verdict) bool { return verdict.Outcome == judge.Passed })
}

// BreakOnly matches a history that fails a scenario by the named checks and by no other.
func BreakOnly(s *scenario.Scenario, options judge.Options, checks ...string) types.GomegaMatcher {
	return haveVerdict(s, options, "break only "+strings.Join(checks, ", "), func(verdict judge.Verdict) bool { return verdict.OnlyBreaks(checks) })
}

func haveVerdict(s *scenario.Scenario, options judge.Options, claim string, accept func(judge.Verdict) bool) types.GomegaMatcher {
	return &matcher{claim: claim, check: func(h *history.History) (bool, explainer, error) {
		verdict := judge.Judge(s, h, options)
		return accept(verdict), func() string { return judge.Explain(s, h, verdict) }, nil
	}}
}

// explainer is called only for a failure, as an explanation replays the history twice.
type explainer func() string

type matcher struct {
	claim   string
	check   func(*history.History) (holds bool, explain explainer, err error)
	explain explainer
}

func (m *matcher) Match(actual any) (holds bool, err error) {
	h, isHistory := actual.(*history.History)
	if !isHistory || h == nil {
		return false, fmt.Errorf("expected a *history.History, not %T", actual)
	}
	holds, m.explain, err = m.check(h)
	return holds, err
}

func (m *matcher) FailureMessage(any) string {
	return fmt.Sprintf("Expected the history to %s.\n\n%s", m.claim, m.explain())
}

func (m *matcher) NegatedFailureMessage(any) string {
	return fmt.Sprintf("Expected the history not to %s.\n\n%s", m.claim, m.explain())
}
