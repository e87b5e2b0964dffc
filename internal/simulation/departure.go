package simulation

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

// Departs reports whether a rule's note says that Argo would not make a decision as the reference engine did.
func Departs(rule rules.Rule, d world.Decision) bool {
	return rule.Argo != nil && slices.ContainsFunc(rule.Argo.When, func(m rules.Moment) bool { return matches(m, d) })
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
