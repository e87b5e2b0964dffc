package scenario

import (
	"github.com/wfconform/wfconform/harness/rules"
	"github.com/wfconform/wfconform/internal/yamldoc"
)

// CheckRules reports every rule that the scenarios cite and the built-in list lacks.
func CheckRules(scenarios []*Scenario) error {
	list, err := rules.BuiltIn()
	if err != nil {
		return err
	}
	var problems yamldoc.Problems
	for _, s := range scenarios {
		for _, id := range s.Rules {
			if _, known := list.Find(id); !known {
				problems.Add(s.citedAt[id], "there is no rule %q%s", id, yamldoc.Suggest(id, list.IDs()))
			}
		}
	}
	return problems.Err()
}
