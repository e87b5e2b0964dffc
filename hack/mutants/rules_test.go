package main

import (
	"slices"
	"testing"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/harness/target"
)

// A rule that nothing has broken may be one that no scenario can fail.
func TestEveryRuleIsBrokenByAMutantOrARealBuild(t *testing.T) {
	list, scenarios, mutants := catalogue(t)
	argo, err := target.Load("argo", target.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var byMutant, byBuild int
	for _, rule := range list.All() {
		switch {
		case slices.ContainsFunc(mutants, func(m mutant) bool { return m.Rule == rule.ID }):
			byMutant++
		case isBrokenBy(argo, rule, scenarios):
			byBuild++
		default:
			t.Errorf("%s has no mutant, nor an `argo` note and a known failure of a scenario that cites it", rule.ID)
		}
	}
	t.Logf("of %d rules, %d have a mutant and %d more are broken by a build of Argo; there are %d mutants", len(list.All()), byMutant, byBuild, len(mutants))
}

// isBrokenBy asks for the rule's note too, since a scenario may fail for the sake of another rule that it cites.
func isBrokenBy(argo *target.Target, rule rules.Rule, scenarios []*scenario.Scenario) bool {
	return rule.Argo != nil && slices.ContainsFunc(scenarios, func(s *scenario.Scenario) bool {
		return slices.Contains(s.Rules, rule.ID) &&
			slices.ContainsFunc(argo.KnownFailures, func(known target.KnownFailure) bool { return known.Scenario == s.ID && !known.Fixed })
	})
}

func catalogue(t *testing.T) (rules.List, []*scenario.Scenario, []mutant) {
	t.Helper()
	list, err := rules.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	mutants, err := loadMutants(".", list, scenarios)
	if err != nil {
		t.Fatal(err)
	}
	return list, scenarios, mutants
}
