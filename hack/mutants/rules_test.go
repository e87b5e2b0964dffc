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
	argo, err := target.Load("argo", target.Options{Version: "v4.1.2"}) // its list has the known failures of every version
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
			t.Errorf("%s has no mutant, and no known failure in the argo target is sure to break it", rule.ID)
		}
	}
	t.Logf("of %d rules, %d have a mutant and %d more are broken by a build of Argo; there are %d mutants", len(list.All()), byMutant, byBuild, len(mutants))
}

// isBrokenBy reports a known failure of a scenario that cites the rule. One that cites others too may fail for their sake,
// so it counts only if the rule has a note that says how Argo breaks it.
func isBrokenBy(argo *target.Target, rule rules.Rule, scenarios []*scenario.Scenario) bool {
	return slices.ContainsFunc(scenarios, func(s *scenario.Scenario) bool {
		return slices.Contains(s.Rules, rule.ID) && (len(s.Rules) == 1 || rule.Argo != nil) &&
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
