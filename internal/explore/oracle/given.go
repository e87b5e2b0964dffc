package oracle

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

// Given is a trial that was not drawn, and so has no Case. Its values may hold names, times and random numbers.
type Given struct {
	*Trial
	// steady has the places whose values are the same in every play.
	steady map[[2]string]bool
}

// ofTheWorld are the names that a simulation gives to what a cluster would name otherwise.
var ofTheWorld = []string{"default", "simulated", "192.0.2.", "00000000-0000-"}

// Give plays a scenario with steps and no expectations on the reference engine.
func Give(ctx context.Context, s *scenario.Scenario) (*Given, error) {
	g := &Given{Trial: &Trial{Scenario: s, Simulation: simulateAs(ctx, s, "bcdfghj", world.Options{})}, steady: map[[2]string]bool{}}
	if stop := g.State.Stop; stop.Cause != history.Played {
		return nil, fmt.Errorf("%w: on the reference engine it %s", ErrUnfit, stop.Detail)
	}
	// Other names, another date and slower pods show which values depend on those.
	again := simulateAs(ctx, s, "klmnpqr", world.Options{Start: time.Date(2031, time.July, 19, 13, 27, 41, 0, time.UTC), PodLag: func() time.Duration { return time.Second }})
	second := map[[2]string]string{}
	Observe(again.State, judge.Verdict{}).eachValue(func(place [2]string, value string) bool {
		second[place] = value
		return true
	})
	Observe(g.State, judge.Verdict{}).eachValue(func(place [2]string, value string) bool {
		g.steady[place] = second[place] == value && !slices.ContainsFunc(ofTheWorld, func(name string) bool { return strings.Contains(value, name) })
		return true
	})
	g.Want = g.Observe(g.State, judge.Judge(s, g.History, judge.Options{}))
	g.Want.onlyEnding = g.Invalid() || g.hasBrokenHook()
	return g, nil
}

func simulateAs(ctx context.Context, s *scenario.Scenario, token string, options world.Options) (played Simulation) {
	options.OnNote = func(note world.Note) { played.Decisions = append(played.Decisions, note.Decision) }
	played.History = simulation.PlayWith(ctx, play.Script{
		Scenario: s, Manifests: s.Instantiate(scenario.Instance{Token: token, Scale: 1}), Token: token, Scale: 1, Reaction: time.Second,
	}, options)
	played.State = replay.Final(played.History)
	return played
}

// eachValue drops those for which keep reports false.
func (o *Observation) eachValue(keep func(place [2]string, value string) bool) {
	filter := func(owner string, values map[string]string) {
		maps.DeleteFunc(values, func(name, value string) bool { return !keep([2]string{owner, name}, value) })
	}
	for alias, ended := range o.workflows {
		filter("global "+alias, ended.outputs)
	}
	for key, r := range o.runs {
		filter("input "+key, r.inputs)
		filter("output "+key, r.outputs)
	}
}

// Observe is [Observe], less the values that differ from play to play, and whether a pod was collected before the play happened to end.
func (g *Given) Observe(state *replay.State, verdict judge.Verdict) *Observation {
	o := Observe(state, verdict)
	o.eachValue(func(place [2]string, _ string) bool { return g.steady[place] })
	for _, r := range o.runs {
		r.kept = true
	}
	return o
}

// Expecting is the scenario that expects what the reference engine did: each phase, the counts of pods and objects and, if withNodes is set, the nodes' values and the backoffs.
func (g *Given) Expecting(withNodes bool) *scenario.Scenario {
	var symptoms Symptoms
	expect := func(address string, add func(*scenario.Expected)) {
		symptoms = append(symptoms, Symptom{expect: add, alias: replay.AliasIn(address, history.MainWorkflow)})
	}
	for _, alias := range slices.Sorted(maps.Keys(g.Want.workflows)) {
		expect("$"+alias, func(expected *scenario.Expected) {
			if ended := g.Want.workflows[alias]; len(ended.outputs) > 0 {
				expected.Outputs = ended.outputs
			}
			expected.Pods = new(g.Want.workflows[alias].pods)
		})
	}
	for _, r := range g.Want.runs {
		if !withNodes || r.pods == 0 || r.isSeveral {
			continue
		}
		expect(r.address, ofNode(r.address, func(node *scenario.ExpectedNode) {
			if node.Pods = &r.pods; len(r.inputs) > 0 {
				node.Inputs = r.inputs
			}
			if len(r.outputs) > 0 {
				node.Outputs = r.outputs
			}
		}))
	}
	for _, workflow := range g.State.Workflows {
		for _, id := range slices.Sorted(maps.Keys(workflow.Nodes)) {
			if node := workflow.Nodes[id]; withNodes && node.Type == "Retry" && node.Phase.Unsuccessful() && workflow.Deleted == nil {
				expect(workflow.Path(node.Name), holds(fmt.Sprintf(`node(%q).phase in ["Failed", "Error"]`, workflow.Path(node.Name))))
			}
		}
	}
	// Beside a play that had none, each effect is a symptom.
	all := comparison{sameForm: true, symptoms: symptoms}
	none := effects{started: g.Want.effects.started}
	if g.Scenario.Store != nil {
		none.stored = -1
	}
	all.effects(g.Want.effects, none)
	s := g.ScenarioFor(g.Want, all.symptoms)
	if withNodes && len(s.Steps) == 0 {
		s.Expect.Timing = backoffs(g.State, g.State.Workflow(history.MainWorkflow))
	}
	return s
}
