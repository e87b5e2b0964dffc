// Package defect says which of Argo's known defects a play of the reference engine steps on.
// The rules' notes have the patterns, and a target's known failures the versions.
package defect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

// Defect is one cause of wrong behaviour.
type Defect struct {
	// Scenarios show it, and the first names it.
	Scenarios []string
	Rule      rules.Rule
	// Does says what the engine does wrong.
	Does    string
	moments []rules.Moment
}

// ID is its name.
func (d Defect) ID() string { return d.Scenarios[0] }

// Matches reports whether an engine with the defect would not make a decision as the reference engine did.
func (d Defect) Matches(decision world.Decision) bool {
	return slices.ContainsFunc(d.moments, func(m rules.Moment) bool { return matches(m, decision) })
}

// All lists the defects that have patterns, in the order of the rules.
func All(list rules.List) (all []Defect) {
	for _, rule := range list.All() {
		if rule.Argo == nil {
			continue
		}
		places := map[string]int{}
		for _, m := range rule.Argo.When {
			if _, isListed := places[m.Defect]; !isListed {
				places[m.Defect], all = len(all), append(all, Defect{Scenarios: strings.Split(m.Defect, "|"), Rule: rule, Does: strings.TrimSpace(rule.Argo.Does)})
			}
			d := &all[places[m.Defect]]
			d.Does, d.moments = cmp.Or(m.Does, d.Does), append(d.moments, m)
		}
	}
	return all
}

// ShownBy lists the defects that a scenario shows.
func ShownBy(list rules.List, id string) []Defect {
	return slices.DeleteFunc(All(list), func(d Defect) bool { return !slices.Contains(d.Scenarios, id) })
}

func matches(m rules.Moment, d world.Decision) bool {
	holds := func(choices string) bool { return anyOf(choices, d.Facts...) }
	return anyOf(m.Decision, d.Kind) && (m.Type == "" || anyOf(m.Type, d.Type)) && (m.Phase == "" || anyOf(m.Phase, d.Phase)) &&
		!slices.ContainsFunc(m.With, func(choices string) bool { return !holds(choices) }) && !slices.ContainsFunc(m.Without, holds)
}

// anyOf reports whether one of the choices, written as a|b, is among the values.
func anyOf[T ~string](choices string, values ...T) bool {
	for choice := range strings.SplitSeq(choices, "|") {
		if slices.Contains(values, T(choice)) {
			return true
		}
	}
	return false
}
