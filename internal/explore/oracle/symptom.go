package oracle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/claim"
)

// Kind is a class of symptom. That of a broken invariant is the invariant's name.
type Kind string

// The kinds that a comparison gives.
const (
	Crash        Kind = "crash"
	FalseSuccess Kind = "false-success"
	Hang         Kind = "hang"
	FalseFailure Kind = "false-failure"
	ExtraRun     Kind = "extra-run"
	MissingRun   Kind = "missing-run"
	WrongValue   Kind = "wrong-value"
	WrongPhase   Kind = "wrong-phase"
	TooEarly     Kind = "too-early"
	WrongCleanUp Kind = "wrong-clean-up"
	WrongTime    Kind = "wrong-time"
	// Derailed is a step of the scenario that could not be taken, mostly because of another symptom.
	Derailed Kind = "derailed"
)

// byGravity has the invariants at the empty entry.
var byGravity = []Kind{Crash, Hang, FalseSuccess, FalseFailure, ExtraRun, MissingRun, WrongValue, "", WrongPhase, TooEarly, WrongCleanUp, WrongTime, Derailed}

func (k Kind) rank() int {
	if rank := slices.Index(byGravity, k); rank >= 0 {
		return rank
	}
	return slices.Index(byGravity, "")
}

// Symptom is one way in which a play is wrong.
type Symptom struct {
	Kind Kind
	// Got and Want are sentences without their full stops.
	Got, Want string
	// Property reports that it is wrong whatever another engine does.
	Property bool
	// expect adds the expectation that it breaks, if the scenario would not fail without one.
	expect func(*scenario.Expected)
	alias  string
}

// Symptoms are in order, the gravest first.
type Symptoms []Symptom

// Has reports whether any is of a kind.
func (s Symptoms) Has(kind Kind) bool {
	return slices.ContainsFunc(s, func(symptom Symptom) bool { return symptom.Kind == kind })
}

// Overlaps reports whether both say of something that it happened.
func (s Symptoms) Overlaps(others Symptoms) bool {
	return slices.ContainsFunc(s, func(own Symptom) bool {
		return slices.ContainsFunc(others, func(other Symptom) bool { return other.Got == own.Got })
	})
}

// ScenarioFor is the trial as a test of its own, which expects what the symptoms break and how each workflow ends.
func (t *Trial) ScenarioFor(want *Observation, symptoms Symptoms) *scenario.Scenario {
	s := *t.Scenario
	if s.Title = sentence(symptoms[0].Want); !symptoms.Has(WrongTime) {
		s.Expect = scenario.Expectations{}
	}
	for _, alias := range s.Aliases() {
		expected := s.Expect.Of(alias)
		switch phase := want.workflows[alias].phase; {
		case phase == history.Succeeded:
			expected.Phase = phase
		case phase.Final():
			holds(`workflow.status.phase in ["Failed", "Error"]`)(&expected)
		default:
			holds(`workflow.status.finishedAt != nil`)(&expected)
		}
		for _, symptom := range symptoms {
			if symptom.expect != nil && symptom.alias == alias {
				symptom.expect(&expected)
			}
		}
		if alias == history.MainWorkflow {
			s.Expect.Expected = expected
			continue
		}
		if s.Expect.Workflows == nil {
			s.Expect.Workflows = map[string]scenario.Expected{}
		}
		s.Expect.Workflows[alias] = expected
	}
	return &s
}

func sentence(text string) string {
	if rest, found := strings.CutPrefix(text, "the "); found {
		return "The " + rest
	}
	return text
}

func holds(text string) func(*scenario.Expected) {
	return func(expected *scenario.Expected) {
		// One that does not compile would leave the scenario passing, and so the finding unconfirmed.
		if statement, err := claim.New(text); err == nil {
			expected.Holds = append(expected.Holds, statement)
		}
	}
}

func ofNode(address string, edit func(*scenario.ExpectedNode)) func(*scenario.Expected) {
	return func(expected *scenario.Expected) {
		if expected.Nodes == nil {
			expected.Nodes = map[string]scenario.ExpectedNode{}
		}
		node := expected.Nodes[address]
		edit(&node)
		expected.Nodes[address] = node
	}
}

func (s Symptoms) sorted() Symptoms {
	slices.SortStableFunc(s, func(a, b Symptom) int { return cmp.Compare(a.Kind.rank(), b.Kind.rank()) })
	return s
}

// Allows reports whether a play could differ from this one by a kind of symptom.
func (o *Observation) Allows(kind Kind) bool {
	for _, ended := range o.workflows {
		if kind == FalseSuccess && ended.phase.Unsuccessful() || kind == FalseFailure && ended.phase == history.Succeeded || kind == WrongValue && len(ended.outputs) > 0 {
			return true
		}
	}
	if kind == WrongValue && len(o.effects.bodies)+len(o.effects.objects) > 0 {
		return true
	}
	for _, r := range o.runs {
		if kind == WrongValue && (len(r.inputs)+len(r.outputs) > 0 || r.variable+r.label != "") {
			return true
		}
	}
	return kind != FalseSuccess && kind != FalseFailure && kind != WrongValue
}
