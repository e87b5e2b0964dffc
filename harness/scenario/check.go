package scenario

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/timing"
	"github.com/wfconform/wfconform/harness/tree"
	"github.com/wfconform/wfconform/internal/yamldoc"
)

var (
	aliasPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	rulePattern  = regexp.MustCompile(`^[A-Z]+-\d+$`)

	workflowPhases = []history.Phase{history.Pending, history.Running, history.Succeeded, history.Failed, history.Error}
	nodePhases     = append(slices.Clone(workflowPhases), history.Skipped, history.Omitted)
)

// checker finds what is wrong with a decoded scenario.
type checker struct {
	*Scenario
	problems *yamldoc.Problems
	// marks holds those that the steps so far define.
	marks map[string]bool
}

func (c *checker) fail(at yamldoc.Document, format string, args ...any) {
	c.problems.Add(at.Position(), format, args...)
}

func item(list yamldoc.Document, i int) yamldoc.Document { return list.At(strconv.Itoa(i)) }

func (c *checker) check(head yamldoc.Document) {
	c.checkHeading(head)
	for i, stub := range c.Stubs {
		stub.check(item(head.At("stubs"), i), c.problems)
	}
	for i, step := range c.Steps {
		c.checkStep(step, item(head.At("steps"), i))
	}
	for i, bound := range c.Premise {
		c.checkPoints(item(head.At("premise"), i), bound.Subject, bound.Limit.From)
	}
	c.checkExpected(c.Expect.Expected, head.At("expect"))
	for mark, snapshot := range c.Expect.At {
		c.checkSnapshot(mark, snapshot, head.At("expect", "at", mark))
	}
	for _, alias := range slices.Sorted(maps.Keys(c.Expect.Workflows)) {
		at := head.At("expect", "workflows", alias)
		if alias == history.MainWorkflow {
			c.fail(at, "the first Workflow's expectations go directly under `expect`")
		}
		c.checkAlias(alias, at)
		c.checkExpected(c.Expect.Workflows[alias], at)
	}
}

func (c *checker) checkHeading(head yamldoc.Document) {
	if c.Title == "" {
		c.fail(head, "the scenario needs a title")
	}
	if !slices.Contains(c.Aliases(), history.MainWorkflow) {
		c.fail(head, "no Workflow follows the Scenario document")
	}
	if len(c.Settings) > 0 && c.Core() {
		c.fail(head.At("settings"), "a scenario that needs a controller setting cannot be core: give it a feature")
	}
	c.citedAt = map[string]yamldoc.Position{}
	for i, rule := range c.Rules {
		c.citedAt[rule] = item(head.At("rules"), i).Position()
		if !rulePattern.MatchString(rule) {
			c.fail(item(head.At("rules"), i), "%q is not a rule id such as RETRY-02", rule)
		}
	}
	for key, labels := range map[string][]string{"labels": c.Labels, "features": c.Features} {
		for i, label := range labels {
			if !validLabel(label) {
				c.fail(item(head.At(key), i), "%q is empty or holds one of & | ! , ( ) / :", label)
			}
		}
	}
	for i, path := range c.Scaled {
		if err := c.checkScaled(path); err != nil {
			c.fail(item(head.At("scaled"), i), "%v", err)
		}
	}
}

func (c *checker) checkStep(step Step, at yamldoc.Document) {
	subjects := step.subjects()
	if len(subjects) != 1 {
		c.fail(at, "a step does exactly one thing, such as await, wait, finish or retry")
		return
	}
	switch verb, action := step.UserAction(); {
	case action != nil:
		c.checkUserAction(verb, action, at.At(verb))
	case step.Await != nil:
		c.checkAwait(step.Await, at.At("await"))
	case step.Wait != nil && step.Wait.Until == nil:
		c.fail(at, "wait needs `until`")
	case step.Wait != nil:
		c.checkPoints(at, step.Wait.Until.From)
	case step.Finish != nil && (step.Finish.Node == "" || step.Finish.Exit < 0 || step.Finish.Exit > 255):
		c.fail(at, "finish needs a node, and an exit code from 0 to 255")
	case step.Finish != nil:
		c.checkAddress(step.Finish.Node, at)
	case step.DeletePod != nil && step.DeletePod.Node == "", step.EvictPod != nil && (step.EvictPod.Node == "" || step.EvictPod.Force):
		c.fail(at, "deletePod and evictPod need a node, and only deletePod takes force")
	case step.Patch != nil && (len(step.Patch.Merge) == 0 || !slices.ContainsFunc(c.Manifests, step.Patch.Selects)):
		c.fail(at, "patch needs `merge`, and the kind and name of a manifest in this file that is not a Workflow")
	}
	c.checkAlias(subjects[0].Alias(), at)
	if mark := subjects[0].As; mark != "" {
		if !timing.IsMarkName(mark) || c.marks[mark] {
			c.fail(at, "%q cannot be a mark: it must be a new word of letters, digits and _, and not an event's name", mark)
		}
		c.marks[mark] = true
	}
}

func (c *checker) checkUserAction(verb string, action *UserAction, at yamldoc.Document) {
	for _, option := range action.Options() {
		if !slices.Contains(VerbOptions()[verb], option.Name) {
			c.fail(at.At(option.Name), "%s takes no %s", verb, option.Name)
		}
	}
	if action.Copy != "" && (verb != "resubmit" || !aliasPattern.MatchString(action.Copy)) {
		c.fail(at.At("copy"), "copy is for resubmit, and is a name in lower-case letters, digits and dashes")
	}
}

func (c *checker) checkAwait(await *Await, at yamldoc.Document) {
	forms := []bool{await.Event != nil, await.Holds != nil, await.Node != "" || await.Phase != ""}
	switch {
	case len(slices.DeleteFunc(forms, func(given bool) bool { return !given })) != 1:
		c.fail(at, "await needs one of: an event; `holds`; a phase, a node or both")
	case await.Event != nil && (await.Event.Offset != 0 || await.Event.Reactions != 0):
		c.fail(at, "await takes a bare event; use wait to let time pass")
	case await.Event != nil:
		c.checkPoints(at, await.Event.From)
	case await.Node != "":
		c.checkAddress(await.Node, at)
		c.checkPhase(await.Phase, nodePhases, at.At("phase"))
	default:
		c.checkPhase(await.Phase, workflowPhases, at.At("phase"))
	}
}

func (c *checker) checkExpected(expected Expected, at yamldoc.Document) {
	c.checkPhase(expected.Phase, workflowPhases, at.At("phase"))
	var syntax *tree.SyntaxError
	if expected.Tree != nil && errors.As(expected.Tree.err, &syntax) {
		position := at.At("tree").Position()
		c.problems.Add(yamldoc.Position{File: position.File, Line: position.Line + syntax.Line}, "%s", syntax.Message)
	}
	for address := range expected.Nodes {
		c.checkAddress(address, at.At("nodes", address))
	}
	for i, order := range expected.Order {
		c.checkPoints(item(at.At("order"), i), order...)
	}
	for i, bound := range expected.Timing {
		c.checkPoints(item(at.At("timing"), i), bound.Subject, bound.Limit.From)
	}
	for key, limit := range map[string]*timing.Time{"keptUntil": expected.KeptUntil, "deletedBy": expected.DeletedBy} {
		if limit != nil {
			c.checkPoints(at.At(key), limit.From)
		}
	}
}

func (c *checker) checkSnapshot(mark string, snapshot Snapshot, at yamldoc.Document) {
	if !c.marks[mark] {
		c.fail(at, "no step marks %q%s", mark, yamldoc.Suggest(mark, slices.Collect(maps.Keys(c.marks))))
	}
	if len(snapshot.Times()) > 0 || len(snapshot.Order) > 0 {
		c.fail(at, "order, timing, keptUntil and deletedBy are about the whole history, not one moment")
	}
	c.checkAlias(snapshot.Alias(), at)
	c.checkExpected(snapshot.Expected, at)
}

func (c *checker) checkPhase(phase history.Phase, known []history.Phase, at yamldoc.Document) {
	if phase != "" && !slices.Contains(known, phase) {
		c.fail(at, "unknown phase %q; it is one of %v", string(phase), known)
	}
}

func (c *checker) checkPoints(at yamldoc.Document, points ...timing.Point) {
	for _, point := range points {
		// An empty name is what a syntax error, already reported, leaves.
		if point.IsMark() && point.Name != "" && point.Of == "" && !c.marks[point.Name] {
			c.fail(at, "no earlier step marks %q%s", point.Name, yamldoc.Suggest(point.Name, slices.Collect(maps.Keys(c.marks))))
		}
		c.checkAlias(point.Alias(history.MainWorkflow), at)
	}
}

func (c *checker) checkAddress(address string, at yamldoc.Document) {
	c.checkAlias(history.AliasIn(address, history.MainWorkflow), at)
}

func (c *checker) checkAlias(alias string, at yamldoc.Document) {
	if alias != history.MainWorkflow && !slices.Contains(c.Aliases(), alias) {
		c.fail(at, "there is no Workflow %q%s", alias, yamldoc.Suggest(alias, c.Aliases()))
	}
}
