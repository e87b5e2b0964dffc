package main

import (
	"slices"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/harness/target/lines"
)

// catalogue is what the pages are made from. Its exported names are for the templates.
type catalogue struct {
	Areas     rules.List
	Scenarios []*scenario.Scenario
}

func builtInCatalogue() (catalogue, error) {
	list, err := rules.BuiltIn()
	if err != nil {
		return catalogue{}, err
	}
	scenarios, err := scenario.Load(fixtures.FS(), "fixtures")
	if err != nil {
		return catalogue{}, err
	}
	lines.Newest().Sort(scenarios)
	return catalogue{list, scenarios}, nil
}

// Citing lists the scenarios that cite a rule.
func (c catalogue) Citing(id string) []*scenario.Scenario {
	return slices.DeleteFunc(slices.Clone(c.Scenarios), func(s *scenario.Scenario) bool { return !slices.Contains(s.Rules, id) })
}

// Covered lists those of the rules that a scenario cites.
func (c catalogue) Covered(among []rules.Rule) []rules.Rule {
	return slices.DeleteFunc(slices.Clone(among), func(r rules.Rule) bool { return len(c.Citing(r.ID)) == 0 })
}

// Uncovered lists the rules that no scenario cites.
func (c catalogue) Uncovered() []rules.Rule {
	return slices.DeleteFunc(c.Areas.All(), func(r rules.Rule) bool { return len(c.Citing(r.ID)) > 0 })
}
