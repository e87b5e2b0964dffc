package judge

import (
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

const notTheReason = "`mayBeRejected` does not name that reason"

// judgeRejection decides a play that ended when the API server refused a Workflow. That is never the engine's fault.
func judgeRejection(s *scenario.Scenario, said string) Verdict {
	hasOthers := slices.ContainsFunc(s.Manifests, func(m scenario.Manifest) bool { return m.Alias != "" && m.Alias != history.MainWorkflow })
	switch {
	case hasOthers:
		return Verdict{Outcome: Inconclusive, Reason: said + ", so the other Workflows were not played"}
	case s.Expect.MayBeRejected.Accepts(said):
		return Verdict{Outcome: Passed, Seen: []string{"the API server rejects the workflow"}}
	}
	return Verdict{Outcome: Inconclusive, Reason: fmt.Sprintf("%s, but %s", said, notTheReason)}
}

// checkRejection is for a refused Workflow beside which the others were played.
func (c *checklist) checkRejection(allowed scenario.Rejection) {
	if said := c.state.Reasons[c.alias]; allowed.Accepts(said) {
		c.seen = append(c.seen, "the API server rejects $"+c.alias)
	} else {
		c.fail("mayBeRejected", "$%s was refused (%s)", c.alias, said).Excuse = notTheReason
	}
}
