package scenario

import (
	"sync"

	"github.com/wfconform/wfconform/harness/rules"
	"github.com/wfconform/wfconform/internal/yamldoc"
)

var builtInRules = sync.OnceValues(rules.BuiltIn)

// CheckRules reports every rule that the scenarios cite and the built-in list lacks.
func CheckRules(scenarios []*Scenario) error {
	var problems yamldoc.Problems
	for _, s := range scenarios {
		s.checkRules(&problems)
	}
	return problems.Err()
}

func (s *Scenario) checkRules(problems *yamldoc.Problems) {
	list, err := builtInRules()
	for _, id := range s.Rules {
		if err != nil {
			problems.Add(s.citedAt[id], "the rule list cannot be read: %v", err)
		} else if _, known := list.Find(id); !known && rulePattern.MatchString(id) {
			problems.Add(s.citedAt[id], "there is no rule %q%s", id, yamldoc.Suggest(id, list.IDs()))
		}
	}
}
