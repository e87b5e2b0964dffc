package main

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/harness/target/lines"
)

// catalogue is what the pages are made from. Its exported names are for the templates.
type catalogue struct {
	Areas     rules.List
	Scenarios []*scenario.Scenario
	known     []target.KnownFailure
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
	// Any release will do: the target lists the known failures of them all.
	argo, err := target.Load("argo", target.Options{Version: "v4.1.2"})
	if err != nil {
		return catalogue{}, err
	}
	return catalogue{list, scenarios, argo.KnownFailures}, nil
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

// finding is a scenario with the ways in which releases of Argo fail it.
type finding struct {
	*scenario.Scenario
	Failures []target.KnownFailure
}

// Explored reports a defect that the explorer found.
func (f finding) Explored() bool { return slices.Contains(f.Labels, "explored") }

// Findings are in the order of the scenarios' ids.
func (c catalogue) Findings() ([]finding, error) {
	byScenario := map[string][]target.KnownFailure{}
	for _, known := range c.known {
		if !slices.ContainsFunc(c.Scenarios, func(s *scenario.Scenario) bool { return s.ID == known.Scenario }) {
			return nil, fmt.Errorf("the argo target lists a failure of %s, and there is no such scenario", known.Scenario)
		}
		if known.Reason == "" {
			return nil, fmt.Errorf("the argo target's known failure of %s has no reason", known.Scenario)
		}
		byScenario[known.Scenario] = append(byScenario[known.Scenario], known)
	}
	var findings []finding
	for _, s := range c.Scenarios {
		if failures := byScenario[s.ID]; failures != nil {
			findings = append(findings, finding{s, failures})
		}
	}
	return findings, nil
}
