// Package perturb tests the judge as mutants test the engine. It makes each expectation of a
// scenario false in turn, and judges a history that the scenario passed again.
package perturb

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Fate is what became of a perturbation.
type Fate string

// The fates. All but the last keep a run from exiting with 0.
const (
	Failed       Fate = "failed"
	Inconclusive Fate = "inconclusive"
	Refused      Fate = "refused"
	Survived     Fate = "survived"
)

// Trial is one perturbation and its fate.
type Trial struct {
	// Kind is the sort of change, such as "order: swapped", and Change says which was made where.
	Kind, Change string
	Fate         Fate
}

// Try makes every perturbation of a scenario. The history must pass it.
func Try(original *scenario.Scenario, h *history.History) ([]Trial, error) {
	s, err := scenario.Compile(original)
	if err != nil {
		return nil, err
	}
	b := &bench{scenario: s, history: h, state: replay.Final(h), unchanged: judge.Judge(s, h, judge.Options{})}
	if b.unchanged.Outcome != judge.Passed {
		return nil, fmt.Errorf("%s is %s as it stands: %s%v", s.ID, b.unchanged.Outcome, b.unchanged.Reason, b.unchanged.Findings)
	}
	all := part{bench: b, path: "expect", alias: history.MainWorkflow, save: func() {}}
	all.premise()
	all.expectations(&s.Expect.Expected)
	each(all, "workflows", s.Expect.Workflows, func(p part, alias string, expected *scenario.Expected) {
		p.alias = alias
		p.expectations(expected)
	})
	each(all, "at", s.Expect.At, func(p part, _ string, snapshot *scenario.Snapshot) {
		p.alias = snapshot.Alias()
		p.expectations(&snapshot.Expected)
	})
	return b.trials, b.err
}

// bench holds a copy of a scenario, to be changed in one place at a time.
type bench struct {
	scenario  *scenario.Scenario
	history   *history.History
	state     *replay.State
	unchanged judge.Verdict

	trials []Trial
	err    error
}

// part is a part of the scenario's expectations, of the Workflow with an alias.
type part struct {
	*bench
	path, alias string
	// advisory is set where a false expectation is reported, and fails nothing.
	advisory bool
	// save puts the part back into the maps that it was copied out of.
	save func()
}

func (p part) asAdvisory() part {
	p.advisory = true
	return p
}

// each visits the entries of a map, in order. What visit changes through its part reaches the scenario.
func each[V any](p part, name string, entries map[string]V, visit func(p part, key string, value *V)) {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		inner, value := p, entries[key]
		inner.path, inner.save = p.path+"/"+name+"/"+key, func() {
			entries[key] = value
			p.save()
		}
		visit(inner, key, &value)
	}
}

// try puts a value in a place, judges, and puts the old one back.
func try[V any](p part, kind string, place *V, value V) {
	old := *place
	*place = value
	p.save()
	shown, _ := json.Marshal(value) // It is a part of a scenario.
	p.trials = append(p.trials, Trial{Kind: kind, Change: fmt.Sprintf("%s: %s", p.path, shown), Fate: p.fate()})
	*place = old
	p.save()
}

func (p part) fate() Fate {
	verdict := judge.Judge(p.scenario, p.history, judge.Options{})
	switch {
	case verdict.Outcome == judge.Failed, p.advisory && len(verdict.Findings) > len(p.unchanged.Findings):
		return Failed
	case verdict.Outcome != judge.Passed:
		return Inconclusive
	}
	if _, err := scenario.Compile(p.scenario); err != nil {
		return Refused
	}
	return Survived
}
