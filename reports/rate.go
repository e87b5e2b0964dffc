package reports

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/judge"
)

// Rate is how the repeats of a scenario went. Those that neither passed nor failed were inconclusive, or never played.
type Rate struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Repeats int `json:"repeats"`
}

func (r *Rate) String() string { return fmt.Sprintf("passed %d of %d", r.Passed, r.Repeats) }

// Mixed reports that some repeats passed and others failed.
func (r *Rate) Mixed() bool { return r != nil && r.Passed > 0 && r.Failed > 0 }

// RateOf is the scenario's rate in a run of so many repeats. It is nil for a single one, or with no play.
func (s Scenario) RateOf(repeats int) *Rate {
	if repeats < 2 || len(s.Plays) == 0 {
		return nil
	}
	return &Rate{Passed: len(s.PlaysThat(judge.Passed)), Failed: len(s.PlaysThat(judge.Failed)), Repeats: repeats}
}

// PlaysThat lists the plays with an outcome. It has at most one play of a repeat for a pass or a failure, since neither is played again.
func (s Scenario) PlaysThat(outcome judge.Outcome) []Play {
	var plays []Play
	for _, play := range s.Plays {
		if play.Outcome == outcome {
			plays = append(plays, play)
		}
	}
	return plays
}

// Reruns is the number of plays that followed an inconclusive one of the same repeat, or of the same write in a sweep.
func (s Scenario) Reruns() int {
	repeats := map[[2]int]bool{}
	for _, play := range s.Plays {
		repeats[[2]int{play.Repeat, play.RestartAfter}] = true
	}
	return len(s.Plays) - len(repeats)
}
