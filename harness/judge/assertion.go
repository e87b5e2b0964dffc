package judge

import (
	"path"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// assertCheck starts the names of the findings of a spec in Go.
const assertCheck = "assert"

func (e *evidence) noteAssertion(assertion *history.Assertion) {
	e.asserted = true
	for _, failure := range assertion.Failures {
		e.midway = append(e.midway, Finding{
			Check: path.Join(assertCheck, failure.Check), Message: assertion.Place + ": " + failure.Message, Excuse: failure.Excuse,
		})
	}
}

// unasserted keeps a spec in Go that has tested nothing from passing.
func (e *evidence) unasserted(s *scenario.Scenario) string {
	if s.Go == nil || e.asserted || !e.playedOut() {
		return ""
	}
	return "the spec is at fault: it asserted nothing"
}
