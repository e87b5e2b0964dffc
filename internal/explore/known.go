package explore

import (
	"context"
	"slices"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/defect"
	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/oracle"
)

// Knowledge is the defects that a target lists. The zero value has none.
type Knowledge struct {
	target *target.Target
	// defects say at which decisions this version of the engine goes wrong.
	defects []defect.Defect
	// examples are the scenarios that fail. A workflow that has all the traits of one is taken to have its defect.
	examples []example
}

type example struct {
	id     string
	traits coverage.Set
}

// Learn reads the defects of a target from the scenarios that it is known to fail, and from the rules' patterns for those.
func Learn(ctx context.Context, t *target.Target, suite []*scenario.Scenario) (Knowledge, error) {
	list, err := rules.BuiltIn()
	known := Knowledge{target: t}
	for _, s := range suite {
		if t.KnownFailure(s.ID) == nil {
			continue
		}
		known.defects = append(known.defects, defect.ShownBy(list, s.ID)...)
		if candidate := candidateOf(ctx, s); candidate != nil {
			known.examples = append(known.examples, example{s.ID, candidate.Traits})
		}
	}
	return known, err
}

// candidateOf describes a scenario that was not drawn, so that it can be matched. It is nil if it has no nodes to go by.
func candidateOf(ctx context.Context, s *scenario.Scenario) *Candidate {
	// A simulation leaves out the faults, and so has none to lift.
	if s.Go != nil || slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.Lift != nil }) {
		return nil
	}
	played := oracle.Simulate(ctx, s, world.Options{})
	if played.State.Stop.Cause != history.Played || played.Invalid() {
		return nil
	}
	return &Candidate{Trial: &oracle.Trial{Scenario: s, Simulation: played}, Features: coverage.Of(s, played.State, played.Decisions)}
}

// Match names the known scenario or rule whose defect a candidate steps on, or returns "".
func (k Knowledge) Match(c *Candidate) string {
	for _, known := range k.examples {
		if known.traits.Within(c.Traits) {
			return known.id
		}
	}
	for _, known := range k.defects {
		// The explorer lets a CronWorkflow tick once at a time, and does not ask when.
		if slices.ContainsFunc(c.Decisions, func(d world.Decision) bool { return d.Kind != "tick" && known.Matches(d) }) {
			return known.Rule.ID
		}
	}
	return ""
}

// lists reports a finding that the target has taken among its known failures.
func (k Knowledge) lists(id string) bool { return k.target != nil && k.target.KnownFailure(id) != nil }
