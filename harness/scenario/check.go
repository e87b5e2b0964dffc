package scenario

import (
	"maps"
	"regexp"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario/timing"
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
	problems *format.Problems
	// marks holds those that the steps so far define.
	marks map[string]bool
}

func (c *checker) fail(at format.Document, format string, args ...any) {
	c.problems.At(at, format, args...)
}

func (c *checker) check(head format.Document) {
	c.checkHeading(head)
	c.checkObserves(head.At("observes"))
	for i, stub := range c.Stubs {
		if err := stub.Validate(); err != nil {
			c.fail(head.At("stubs").Item(i), "%v", err)
		}
	}
	for i, step := range c.Steps {
		c.checkStep(step, head.At("steps").Item(i))
		c.checkReferences(step, head.At("steps").Item(i))
	}
	c.checkFaults(head.At("steps"))
	c.checkStore(head.At("store"))
	// The marks of a spec in Go are not known until it is played.
	if c.Go == nil {
		c.checkReferences(c.Premise, head.At("premise"))
	}
	c.checkReferences(c.Expect, head.At("expect"))
	c.checkPhase(c.Expect.Phase, workflowPhases, head.At("expect", "phase"))
	for mark, snapshot := range c.Expect.At {
		c.checkSnapshot(mark, snapshot, head.At("expect", "at", mark))
	}
	for _, alias := range slices.Sorted(maps.Keys(c.Expect.Workflows)) {
		at := head.At("expect", "workflows", alias)
		if alias == history.MainWorkflow {
			c.fail(at, "the first Workflow's expectations go directly under `expect`")
		}
		c.checkAlias(alias, at)
		c.checkPhase(c.Expect.Workflows[alias].Phase, workflowPhases, at.At("phase"))
	}
}

func (c *checker) checkHeading(head format.Document) {
	if c.Title == "" {
		c.fail(head, "the scenario needs a title")
	}
	c.checkWorkflows(head)
	if len(c.Settings) > 0 && c.Core() {
		c.fail(head.At("settings"), "a scenario that needs a controller setting cannot be core: give it a feature")
	}
	for i, rule := range c.Rules {
		if !rulePattern.MatchString(rule) {
			c.fail(head.At("rules").Item(i), "%q is not a rule id such as RETRY-02", rule)
		}
	}
	for key, labels := range map[string][]string{"labels": c.Labels, "features": c.Features} {
		for i, label := range labels {
			if !validLabel(label) {
				c.fail(head.At(key).Item(i), "%q is empty or holds one of & | ! , ( ) / :", label)
			}
		}
	}
	for i, path := range c.Scaled {
		if err := c.checkScaled(path); err != nil {
			c.fail(head.At("scaled").Item(i), "%v", err)
		}
	}
}

func (c *checker) checkStep(step Step, at format.Document) {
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
	case step.Finish != nil && (step.Finish.Node == "" || step.Finish.Exit < 0 || step.Finish.Exit > 255):
		c.fail(at, "finish needs a node, and an exit code from 0 to 255")
	case step.DeletePod != nil && step.DeletePod.Node == "", step.EvictPod != nil && (step.EvictPod.Node == "" || step.EvictPod.Force):
		c.fail(at, "deletePod and evictPod need a node, and only deletePod takes force")
	case step.Patch != nil && (len(step.Patch.Merge) == 0 || !slices.ContainsFunc(c.Manifests, step.Patch.Selects)):
		c.fail(at, "patch needs `merge`, and the kind and name of a manifest in this file that is not a Workflow")
	}
	c.checkAlias(subjects[0].Alias(), at)
}

func (c *checker) checkUserAction(verb string, action *UserAction, at format.Document) {
	for _, option := range action.Options() {
		if !slices.Contains(VerbOptions()[verb], option.Name) {
			c.fail(at.At(option.Name), "%s takes no %s", verb, option.Name)
		}
	}
	if action.Copy != "" && (verb != "resubmit" || !aliasPattern.MatchString(action.Copy)) {
		c.fail(at.At("copy"), "copy is for resubmit, and is a name in lower-case letters, digits and dashes")
	}
}

func (c *checker) checkAwait(await *Await, at format.Document) {
	forms := []bool{await.Event != nil, await.Holds != nil, await.Node != "" || await.Phase != ""}
	switch {
	case len(slices.DeleteFunc(forms, func(given bool) bool { return !given })) != 1:
		c.fail(at, "await needs one of: an event; `holds`; a phase, a node or both")
	case await.Event != nil && (await.Event.Offset != 0 || await.Event.Reactions != 0):
		c.fail(at, "await takes a bare event; use wait to let time pass")
	case await.Node != "":
		c.checkPhase(await.Phase, nodePhases, at.At("phase"))
	default:
		c.checkPhase(await.Phase, workflowPhases, at.At("phase"))
	}
}

func (c *checker) checkSnapshot(mark string, snapshot Snapshot, at format.Document) {
	if !c.marks[mark] {
		c.fail(at, "no step marks %q%s", mark, format.Suggest(mark, slices.Collect(maps.Keys(c.marks))))
	}
	if len(snapshot.times()) > 0 || len(snapshot.Order) > 0 {
		c.fail(at, "order, timing, keptUntil and deletedBy are about the whole history, not one moment")
	}
	if snapshot.MayBeRejected != "" {
		c.fail(at, "mayBeRejected is about a Workflow's submission, not one moment")
	}
	c.checkAlias(snapshot.Alias(), at)
	c.checkPhase(snapshot.Phase, workflowPhases, at.At("phase"))
}

func (c *checker) checkPhase(phase history.Phase, known []history.Phase, at format.Document) {
	if phase != "" && !slices.Contains(known, phase) {
		c.fail(at, "unknown phase %q; it is one of %v", string(phase), known)
	}
}

// checkReferences checks the marks and Workflows that a part names, and then adds the marks that it makes.
func (c *checker) checkReferences(part any, at format.Document) {
	found := referencesIn(part, at)
	for _, point := range found.points {
		// An empty name is what a syntax error, already reported, leaves.
		if name := point.to.Name; point.to.IsMark() && name != "" && point.to.Of == "" && !c.marks[name] {
			c.fail(point.at, "no earlier step marks %q%s", name, format.Suggest(name, slices.Collect(maps.Keys(c.marks))))
		}
		if point.to.IsOfFault() {
			c.checkFired(point.to, point.at)
		}
		c.checkAlias(point.to.Alias(history.MainWorkflow), point.at)
	}
	for _, node := range found.nodes {
		c.checkAddress(node.to, node.at.Position())
	}
	for _, tree := range found.trees {
		c.checkTree(tree)
	}
	for _, mark := range found.marks {
		if !timing.IsMarkName(mark.to) || c.marks[mark.to] {
			c.fail(mark.at, "%q cannot be a mark: it must be a new word of letters, digits and _, and not an event's name", mark.to)
		}
		c.marks[mark.to] = true
	}
}

func (c *checker) checkAddress(address string, at format.Position) {
	c.checkAliasAt(replay.AliasIn(address, history.MainWorkflow), at)
}

func (c *checker) checkAlias(alias string, at format.Document) { c.checkAliasAt(alias, at.Position()) }

func (c *checker) checkAliasAt(alias string, at format.Position) {
	if alias != history.MainWorkflow && !slices.Contains(c.Aliases(), alias) {
		c.problems.Add(at, "there is no Workflow %q%s", alias, format.Suggest(alias, c.Aliases()))
	}
}
