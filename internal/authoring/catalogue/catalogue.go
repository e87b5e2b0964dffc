// Package catalogue lists and explains scenarios and rules.
package catalogue

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
)

// Catalogue is some scenarios, and the rules that they may cite.
type Catalogue struct {
	Scenarios []Scenario
	Rules     []Rule
}

// Scenario is what a list tells of a scenario.
type Scenario struct {
	ID       string      `json:"id"`
	Title    string      `json:"title"`
	Level    rules.Level `json:"level"`
	Features []string    `json:"features"`
	// Labels are all that a label filter sees.
	Labels   []string `json:"labels"`
	Rules    []string `json:"rules"`
	Upstream []string `json:"upstream"`

	whole *scenario.Scenario
}

// Rule is a rule, with the ids of the scenarios that cite it.
type Rule struct {
	rules.Rule
	Area      string   `json:"area"`
	Scenarios []string `json:"scenarios"`
}

// Of catalogues the scenarios with the built-in rules. Its lists are never nil, so that JSON has no null for one.
func Of(scenarios []*scenario.Scenario) (Catalogue, error) {
	areas, err := rules.BuiltIn()
	c, citing := Catalogue{[]Scenario{}, []Rule{}}, map[string][]string{}
	for _, s := range scenarios {
		level := rules.Extended
		if s.Core() {
			level = rules.Core
		}
		c.Scenarios = append(c.Scenarios, Scenario{s.ID, s.Title, level, orEmpty(s.Features), s.AllLabels(), orEmpty(s.Rules), orEmpty(s.Upstream), s})
		for _, id := range s.Rules {
			citing[id] = append(citing[id], s.ID)
		}
	}
	for _, area := range areas {
		for _, rule := range area.Rules {
			c.Rules = append(c.Rules, Rule{rule, area.Name, orEmpty(citing[rule.ID])})
		}
	}
	return c, err
}

func orEmpty(list []string) []string { return append([]string{}, list...) }

// Matching keeps what mentions every one of the words, in any case.
func (c Catalogue) Matching(words []string) Catalogue {
	lacks := func(texts ...string) bool {
		text := strings.ToLower(strings.Join(texts, " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, strings.ToLower(word)) })
	}
	return Catalogue{
		slices.DeleteFunc(slices.Clone(c.Scenarios), func(s Scenario) bool {
			return lacks(slices.Concat([]string{s.ID, s.Title}, s.Labels, s.Rules, s.Upstream)...)
		}),
		slices.DeleteFunc(slices.Clone(c.Rules), func(r Rule) bool { return lacks(r.ID, string(r.Level), r.Text) }),
	}
}

// Cited drops the rules that none of the scenarios cites.
func (c Catalogue) Cited() Catalogue {
	c.Rules = slices.DeleteFunc(slices.Clone(c.Rules), func(r Rule) bool { return len(r.Scenarios) == 0 })
	return c
}

// ScenarioTable has a line for each scenario.
func (c Catalogue) ScenarioTable() string {
	var rows [][]string
	for _, s := range c.Scenarios {
		rows = append(rows, []string{s.ID, string(s.Level), s.Title})
	}
	return table("", rows)
}

// RuleTable has a line for each rule.
func (c Catalogue) RuleTable() string {
	var rows [][]string
	for _, rule := range c.Rules {
		rows = append(rows, []string{rule.ID, string(rule.Level), rule.Text})
	}
	return table("", rows)
}
