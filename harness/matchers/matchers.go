// Package matchers has Gomega matchers for a *history.History.
package matchers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onsi/gomega/types"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/harness/scenario/tree"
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

// HaveTree matches a history whose first Workflow ends with the tree, in a scenario's notation.
func HaveTree(notation string) types.GomegaMatcher {
	parsed, err := tree.Parse(notation)
	return meet("have the tree", scenario.Expected{Tree: &scenario.Tree{Tree: parsed}}, err)
}

// HaveTiming matches a history that keeps a bound, such as `created(a(1)) >= exited(a(0)) + 2s`.
func HaveTiming(bound string) types.GomegaMatcher {
	var parsed timing.Bound
	err := parsed.UnmarshalText([]byte(bound))
	return meet("keep `"+bound+"`", scenario.Expected{Timing: []timing.Bound{parsed}}, err)
}

// HaveOrder matches a history that keeps an order, such as `exited(a) < created(b)`.
func HaveOrder(order string) types.GomegaMatcher {
	var parsed timing.Order
	err := parsed.UnmarshalText([]byte(order))
	return meet("keep `"+order+"`", scenario.Expected{Order: []timing.Order{parsed}}, err)
}

// meet gives an error, and so neither a match nor a mismatch, where lag leaves the answer open.
func meet(claim string, expected scenario.Expected, syntax error) types.GomegaMatcher {
	return &matcher{claim: claim, check: func(h *history.History) (bool, explainer, error) {
		if syntax != nil {
			return false, nil, syntax
		}
		findings := judge.Expectations(expected, h)
		if len(findings) > 0 && !slices.ContainsFunc(findings, judge.Finding.Blames) {
			return false, nil, fmt.Errorf("inconclusive: %s, but %s", findings[0].Message, findings[0].Excuse)
		}
		s := &scenario.Scenario{Expect: scenario.Expectations{Expected: expected}, Manifests: []scenario.Manifest{{Alias: history.MainWorkflow}}}
		return len(findings) == 0, func() string { return judge.Explain(s, h, judge.Verdict{Findings: findings}) }, nil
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
