package scenario

import (
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
)

// StartedAliases are those of the Workflows that the engine creates, in the order of their coming.
// Unless the scenario lists them, a CronWorkflow with no Workflow beside it starts the first Workflow.
func (s *Scenario) StartedAliases() []string {
	if s.Started == nil && s.HasCron() && !s.submits(history.MainWorkflow) {
		return []string{history.MainWorkflow}
	}
	return s.Started
}

func (s *Scenario) submits(alias string) bool {
	return slices.ContainsFunc(s.Manifests, func(m Manifest) bool { return m.Alias == alias })
}

// OnlyClaims reports whether nothing is expected but claims, which alone can be judged where there is no Workflow.
func (e Expected) OnlyClaims() bool {
	e.Holds, e.Advisory, e.Either = nil, nil, nil
	return Expectations{Expected: e}.Empty()
}

func (c *checker) checkWorkflows(head format.Document) {
	aliases := c.Aliases()
	for i, alias := range c.Started {
		others := slices.DeleteFunc(slices.Clone(aliases), func(other string) bool { return other == alias })
		if !aliasPattern.MatchString(alias) || len(others) < len(aliases)-1 {
			c.fail(head.At("started").Item(i), "%q must be an alias that no other Workflow has, in lower-case letters, digits and dashes", alias)
		}
	}
	for i, step := range c.Steps {
		if step.Submit != nil && slices.Contains(c.StartedAliases(), step.Submit.Alias()) {
			c.fail(head.At("steps").Item(i), "the engine starts $%s, so no step can submit it", step.Submit.Alias())
		}
	}
	switch {
	case !c.submits(history.MainWorkflow) && !c.HasCron():
		c.fail(head, "no Workflow follows the Scenario document")
	case slices.Contains(aliases, history.MainWorkflow):
	case len(c.Started) > 0:
		c.fail(head.At("started"), "with no Workflow among the manifests, `started` must have %s", history.MainWorkflow)
	case !c.Expect.OnlyClaims():
		c.fail(head.At("expect"), "the scenario has no Workflow, so it can expect only claims")
	}
}
