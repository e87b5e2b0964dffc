package reports

import (
	"regexp"

	"github.com/wfconform/wfconform/harness/judge"
)

// SteadyPlays is how many plays in a row must agree before chance no longer explains them.
const SteadyPlays = 5

var raceWord = regexp.MustCompile(`(?i)\brac(e|es|y)\b`)

// IsRace reports an entry whose reason calls the failure a race.
func (k *KnownFailure) IsRace() bool { return k != nil && raceWord.MatchString(k.Reason) }

// ExplainsPasses reports that the entry stands in spite of so many plays in a row that passed.
func (k *KnownFailure) ExplainsPasses(plays int) bool {
	return k != nil && (plays < SteadyPlays || k.IsRace())
}

// PassedByLuck reports a pass that shows no fix, as the run's own target still expects the failure.
func (s Scenario) PassedByLuck() bool {
	return s.Outcome == judge.Passed && s.KnownFailure.ExplainsPasses(len(s.PlaysThat(judge.Passed)))
}
