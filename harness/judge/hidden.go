package judge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/claim"
)

const hiddenExcuse = "it reads a value that the saved history hides; run the scenario again"

// trusted lets the stand-ins of a saved history pass for values if the scenario is the one that they were made for.
// The run has checked that they give its verdict.
func trusted(h *history.History, s *scenario.Scenario) *history.History {
	if h.HiddenFor == "" || h.HiddenFor != format.Digest(s.Source) {
		return h
	}
	h = new(*h)
	h.HiddenFor = ""
	return h
}

// doubtHidden keeps an expectation that reads a stand-in from passing, and from blaming the engine.
func (c *checklist) doubtHidden(expected scenario.Expected) {
	if c.state.HiddenFor == "" {
		return
	}
	var names []string
	for _, node := range c.workflow.Nodes {
		names = append(names, node.Name)
	}
	for i, finding := range c.findings {
		if history.HoldsStandIn(names) || c.readsHidden(finding) {
			c.findings[i].Excuse = hiddenExcuse
		}
	}
	if history.HoldsStandIn(names) {
		c.fail("nodes", "an address may mean a node whose name is hidden").Excuse = hiddenExcuse
	}
	c.doubtHiddenClaims(expected)
}

func (c *checklist) doubtHiddenClaims(expected scenario.Expected) {
	if c.state.HiddenFor == "" {
		return
	}
	for i, statement := range expected.Holds {
		c.doubtClaim("holds/"+strconv.Itoa(i+1), statement)
	}
	for i, statement := range expected.Advisory {
		c.doubtClaim("advisory/"+strconv.Itoa(i+1), statement)
	}
	for _, name := range slices.Sorted(maps.Keys(expected.Either)) {
		c.doubtClaim("either", expected.Either[name])
	}
}

func (c *checklist) doubtClaim(check string, statement claim.Claim) {
	if statement.ReadsHidden(c.state, c.alias) {
		c.findings = append(slices.DeleteFunc(c.findings, func(f Finding) bool { return f.Check == check }), Finding{
			Check: check, Message: fmt.Sprintf("`%s` may or may not hold", statement), Advisory: strings.HasPrefix(check, "advisory/"), Excuse: hiddenExcuse,
		})
	}
}

// readsHidden reports a finding about a message, an input or an output, where there is a stand-in among those.
func (c *checklist) readsHidden(finding Finding) bool {
	read := c.workflow.Lifecycle
	address, isOfNode := strings.CutPrefix(finding.Check, "nodes/")
	if node := c.state.Node(c.alias, address); isOfNode && node != nil {
		read = node.Lifecycle
		read.Outputs.Parameters = slices.Concat(node.Outputs.Parameters, node.Inputs.Parameters)
	} else if finding.Check != "message" && finding.Check != "outputs" {
		return false
	}
	// Of these findings only those about a message are advisory.
	if finding.Advisory {
		return history.HoldsStandIn(read.Message)
	}
	return history.HoldsStandIn(read.Outputs)
}
