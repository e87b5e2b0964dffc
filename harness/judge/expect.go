package judge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

func (e *evidence) checkAll(s *scenario.Scenario) []Finding {
	findings := e.check(history.MainWorkflow, s.Expect.Expected)
	for _, alias := range slices.Sorted(slices.Values(s.Aliases())) {
		expected, isExpected := s.Expect.Workflows[alias]
		if alias == history.MainWorkflow || !isExpected && !e.state.Rejected[alias] {
			continue
		}
		for _, finding := range e.check(alias, expected) {
			finding.Check = "workflows/" + alias + "/" + finding.Check
			findings = append(findings, finding)
		}
	}
	return findings
}

func (e *evidence) checkSnapshot(mark string, snapshots map[string]scenario.Snapshot) {
	snapshot, isExpected := snapshots[mark]
	if !isExpected {
		return
	}
	for _, finding := range e.check(snapshot.Alias(), snapshot.Expected) {
		finding.Check = "at/" + mark + "/" + finding.Check
		finding.Message = fmt.Sprintf("at `%s` (%s), %s", mark, replay.Clock(e.state.Now), finding.Message)
		e.midway = append(e.midway, finding)
	}
}

// countLivePods stops counting a pod when its main container exits, as an engine may free its place then.
func (e *evidence) countLivePods(change *replay.PodChange) {
	counts := func(pod *replay.Pod) int {
		if pod.Created != nil && !pod.Auxiliary && pod.Live() && pod.Exited == nil {
			return 1
		}
		return 0
	}
	workflow := change.After.Workflow
	e.livePods[workflow] += counts(change.After) - counts(&change.Before)
	e.mostLivePods[workflow] = max(e.mostLivePods[workflow], e.livePods[workflow])
}

// checklist collects the findings on one Workflow.
type checklist struct {
	*evidence
	alias    string
	workflow *replay.Workflow
	findings []Finding
}

func (c *checklist) fail(check, format string, args ...any) *Finding {
	c.findings = append(c.findings, Finding{Check: check, Message: fmt.Sprintf(format, args...)})
	return &c.findings[len(c.findings)-1]
}

func (e *evidence) check(alias string, expected scenario.Expected) []Finding {
	c := &checklist{evidence: e, alias: alias, workflow: e.state.Workflow(alias)}
	if e.state.Rejected[alias] {
		c.checkRejection(expected.MayBeRejected)
		return c.findings
	}
	if c.workflow == nil {
		if expected.OnlyClaims() && e.hasCron() {
			c.checkClaims(expected)
			c.doubtHiddenClaims(expected)
		} else if e.playedOut() {
			c.fail("phase", "workflow $%s never existed", alias)
		}
		return c.findings
	}
	c.checkLifetime(expected)
	c.checkResult(expected)
	for _, address := range slices.Sorted(maps.Keys(expected.Nodes)) {
		c.checkNode(address, expected.Nodes[address])
	}
	c.checkClaims(expected)
	for i, order := range expected.Order {
		c.checkOrder("order/"+strconv.Itoa(i+1), order)
	}
	for i, bound := range expected.Timing {
		c.checkBound("timing/"+strconv.Itoa(i+1), bound)
	}
	c.doubtHidden(expected)
	return c.findings
}

// hasCron reports whether the play has a CronWorkflow, of which a claim can speak before it has started anything.
func (e *evidence) hasCron() bool {
	return slices.ContainsFunc(e.state.Objects, func(object *replay.Object) bool { return object.Kind == history.KindCronWorkflow })
}

func (c *checklist) checkResult(expected scenario.Expected) {
	workflow := c.workflow
	if expected.Phase != "" && workflow.Phase != expected.Phase {
		finding := c.fail("phase", "%s is %s, not %s", workflow.Title(), workflow.Phase, expected.Phase)
		if workflow.Message != "" {
			finding.Message += fmt.Sprintf(" (its message is %q)", workflow.Message)
		}
	}
	c.checkMessage("message", workflow.Title(), workflow.Message, expected.Message)
	if expected.Tree != nil {
		if differences := expected.Tree.Compare(workflow); len(differences) > 0 {
			c.fail("tree", "%s", replay.Summarise(differences))
		}
	}
	c.checkParameters("outputs", "output", workflow.Title(), workflow.Outputs, expected.Outputs)
	if most := c.mostLivePods[workflow.Name]; expected.MaxLivePods != nil && most > *expected.MaxLivePods {
		c.fail("maxLivePods", "%d pods were unfinished at once, and the most allowed is %d", most, *expected.MaxLivePods)
	}
	if expected.Pods != nil {
		var paths []string
		for _, pod := range c.state.Pods {
			if pod.Workflow == workflow.Name && !pod.Auxiliary {
				paths = append(paths, c.state.PodPath(pod))
			}
		}
		if len(paths) != *expected.Pods {
			c.fail("pods", "the number of pods created is %d, not %d: %s", len(paths), *expected.Pods, replay.Summarise(paths))
		}
	}
}

func (c *checklist) checkClaims(expected scenario.Expected) {
	for i, statement := range expected.Holds {
		if fault := statement.Fault(c.state, c.alias); fault != "" {
			c.fail("holds/"+strconv.Itoa(i+1), "%s", fault)
		}
	}
	for i, statement := range expected.Advisory {
		if fault := statement.Fault(c.state, c.alias); fault != "" {
			c.fail("advisory/"+strconv.Itoa(i+1), "%s", fault).Advisory = true
		}
	}
	var faults []string
	for _, name := range slices.Sorted(maps.Keys(expected.Either)) {
		if fault := expected.Either[name].Fault(c.state, c.alias); fault != "" {
			faults = append(faults, fmt.Sprintf("not %q, as %s", name, fault))
		} else {
			c.seen = append(c.seen, name)
		}
	}
	if len(faults) > 0 && len(faults) == len(expected.Either) {
		c.fail("either", "none of the accepted behaviours was seen: %s", replay.Summarise(faults))
	}
}

func (c *checklist) checkNode(address string, expected scenario.ExpectedNode) {
	check := "nodes/" + address
	if pods := c.state.PodsOf(c.alias, address); expected.Pods != nil && len(pods) != *expected.Pods {
		c.fail(check, "the number of pods created for %s is %d, not %d", address, len(pods), *expected.Pods)
	}
	node := c.state.Node(c.alias, address)
	if node == nil {
		if expected.Inputs != nil || expected.Outputs != nil || expected.Result != nil || expected.Message != "" {
			c.fail(check, "node %s is missing", address)
		}
		return
	}
	c.checkParameters(check, "input", address, node.Inputs, expected.Inputs)
	c.checkParameters(check, "output", address, node.Outputs, expected.Outputs)
	if expected.Result != nil {
		c.checkValue(check, "the result of "+address, node.Outputs.Result, *expected.Result)
	}
	c.checkMessage(check, address, node.Message, expected.Message)
}

func (c *checklist) checkParameters(check, direction, owner string, actual replay.Values, expected map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(expected)) {
		c.checkValue(check, fmt.Sprintf("%s %q of %s", direction, name, owner), actual.Parameter(name), expected[name])
	}
}

func (c *checklist) checkValue(check, what string, actual *string, expected string) {
	if actual == nil {
		c.fail(check, "%s is missing, and should be %q", what, expected)
	} else if *actual != expected {
		c.fail(check, "%s is %.200q, not %.200q", what, *actual, expected)
	}
}

func (c *checklist) checkMessage(check, owner, actual, part string) {
	if !strings.Contains(actual, part) {
		c.fail(check, "the message of %s is %q, without %q", owner, actual, part).Advisory = true
	}
}
