package matchers

import (
	"fmt"
	"slices"

	"github.com/onsi/gomega/types"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// HavePhase matches a history whose first Workflow ends in the phase.
func HavePhase(phase history.Phase) types.GomegaMatcher {
	return meet("be "+phase.String(), map[string]any{"phase": phase}, scenario.Expected{Phase: phase}, nil)
}

// HaveTree matches a history whose first Workflow ends with the tree, in a scenario's notation.
func HaveTree(notation string) types.GomegaMatcher {
	parsed, err := tree.Parse(notation)
	return meet("have the tree", map[string]any{"tree": notation}, scenario.Expected{Tree: &scenario.Tree{Tree: parsed}}, err)
}

// HaveTiming matches a history that keeps a bound, such as `created(a(1)) >= exited(a(0)) + 2s`.
func HaveTiming(bound string) types.GomegaMatcher {
	var parsed timing.Bound
	err := parsed.UnmarshalText([]byte(bound))
	return meet("keep `"+bound+"`", map[string]any{"timing": []string{bound}}, scenario.Expected{Timing: []timing.Bound{parsed}}, err)
}

// HaveOrder matches a history that keeps an order, such as `exited(a) < created(b)`.
func HaveOrder(order string) types.GomegaMatcher {
	var parsed timing.Order
	err := parsed.UnmarshalText([]byte(order))
	return meet("keep `"+order+"`", map[string]any{"order": []string{order}}, scenario.Expected{Order: []timing.Order{parsed}}, err)
}

// Expectation is the matcher of something that a scenario file could expect.
type Expectation struct {
	matcher
	// Written is how the file's `expect` would say it.
	Written map[string]any
	// Findings are what the last history broke.
	Findings []judge.Finding
}

func (e *Expectation) String() string { return e.claim }

// InconclusiveError is what an [Expectation] gives, and so neither a match nor a mismatch, where lag leaves the answer open.
type InconclusiveError struct{ judge.Finding }

func (e *InconclusiveError) Error() string {
	return fmt.Sprintf("inconclusive: %s, but %s", e.Message, e.Excuse)
}

func meet(claim string, written map[string]any, expected scenario.Expected, syntax error) *Expectation {
	e := &Expectation{Written: written}
	e.claim, e.check = claim, func(h *history.History) (bool, explainer, error) {
		if syntax != nil {
			return false, nil, syntax
		}
		findings := judge.Expectations(expected, h)
		if e.Findings = findings; len(findings) > 0 && !slices.ContainsFunc(findings, judge.Finding.Blames) {
			return false, nil, &InconclusiveError{findings[0]}
		}
		s := &scenario.Scenario{Expect: scenario.Expectations{Expected: expected}, Manifests: []scenario.Manifest{{Alias: history.MainWorkflow}}}
		return len(findings) == 0, func() string { return judge.Explain(s, h, judge.Verdict{Findings: findings}) }, nil
	}
	return e
}
