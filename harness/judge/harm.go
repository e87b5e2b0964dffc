package judge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/tree"
)

// Harm is what a failure would cost a user.
type Harm string

// The kinds of harm.
const (
	// FalseSuccess is a workflow that is Succeeded and should not be.
	FalseSuccess Harm = "false success"
	// LostWork is a workflow that was deleted too soon, or that ended as it should without a part that it owed.
	LostWork Harm = "lost work"
	// RanTwice is a step that ran more often than it may.
	RanTwice Harm = "ran twice"
	// Hang is a workflow that never ends, or a controller that dies.
	Hang Harm = "hang"
	// WrongOutcome is any other wrong phase, tree, value or order.
	WrongOutcome Harm = "wrong outcome"
	// Late is the right result, with something that came after its time or was still owed.
	Late Harm = "late"
)

// Harms lists the kinds, the gravest first.
func Harms() []Harm { return []Harm{FalseSuccess, LostWork, RanTwice, Hang, WrongOutcome, Late} }

// Rank is the harm's place among Harms. One that is not rated comes last.
func (h Harm) Rank() int { return slices.Index(append(Harms(), h), h) }

// HarmOf is the gravest harm that a play shows, or "" if it did not fail.
func HarmOf(s *scenario.Scenario, h *history.History, verdict Verdict) Harm {
	if verdict.Outcome != Failed {
		return ""
	}
	state, seen := replay.Final(h), map[Harm]bool{}
	for _, finding := range verdict.Findings {
		if finding.Blames() {
			seen[harmOfCheck(s, state, finding.Check)] = true
		}
	}
	for _, harm := range Harms() {
		if seen[harm] {
			return harm
		}
	}
	return WrongOutcome
}

func harmOfCheck(s *scenario.Scenario, state *replay.State, check string) Harm {
	switch check {
	case "invariant/kept-while-unfinished", "invariant/nothing-is-left-out":
		return LostWork
	case "invariant/attempts-within-limit", "invariant/one-live-pod", "invariant/nodes-run-once":
		return RanTwice
	case "crash", idleCheck:
		return Hang
	case "invariant/success-is-earned":
		// A node's false success may yet be followed by the right end.
		if !slices.ContainsFunc(state.Workflows, func(w *replay.Workflow) bool { return w.Phase != history.Succeeded }) {
			return FalseSuccess
		}
	case "steps":
		neverStarted := slices.ContainsFunc(s.StartedAliases(), func(alias string) bool { return state.Workflow(alias) == nil })
		if neverStarted && harmOfStop(state) == Late {
			return LostWork
		}
		return harmOfStop(state)
	case assertCheck + "/phase":
		if workflow := state.Workflow(history.MainWorkflow); workflow != nil && workflow.Phase == history.Succeeded {
			return FalseSuccess
		}
	}
	alias := history.MainWorkflow
	if rest, isOfAnother := strings.CutPrefix(check, "workflows/"); isOfAnother {
		alias, check, _ = strings.Cut(rest, "/")
	}
	workflow := state.Workflow(alias)
	if workflow == nil {
		return WrongOutcome
	}
	return ending{state, workflow, s.Expect.Of(alias)}.harmOf(check)
}

func harmOfStop(state *replay.State) Harm {
	if cause := state.Stop.Cause; cause != history.Stalled && cause != history.Overran {
		return WrongOutcome
	}
	if slices.ContainsFunc(state.Workflows, isUnfinished) {
		return Hang
	}
	// All has ended, and what should follow, such as a deletion, has not come.
	return Late
}

func isUnfinished(w *replay.Workflow) bool { return !w.Over() }

// ending is how a Workflow was left, beside what was expected of it.
type ending struct {
	state    *replay.State
	workflow *replay.Workflow
	expected scenario.Expected
}

func (e ending) harmOf(check string) Harm {
	kind, rest, _ := strings.Cut(check, "/")
	number, _ := strconv.Atoi(rest)
	switch {
	case e.workflow.Phase == history.Succeeded && e.isAboutPhase(kind, number):
		return FalseSuccess
	case kind == "keptUntil", kind == "tree" && e.lacksNodes():
		return LostWork
	case kind == "pods" && e.repeatedPods(), kind == "nodes" && e.surplusPods(rest):
		return RanTwice
	case kind == "deletedBy", kind == "timing" && e.expected.Timing[number-1].NotAfter:
		return Late
	}
	return WrongOutcome
}

// isAboutPhase reports a broken check that says which phase the Workflow should have.
func (e ending) isAboutPhase(kind string, number int) bool {
	const phase = "workflow.status.phase"
	switch {
	case e.expected.Phase != "":
		return kind == "phase"
	case kind == "holds":
		return strings.HasPrefix(e.expected.Holds[number-1].String(), phase)
	case kind == "tree":
		return len(e.expected.Tree.Tree) > 0 && !slices.Contains(e.expected.Tree.Tree[0].Phases, string(history.Succeeded))
	}
	return false
}

// lacksNodes counts only where the Workflow ended as it should, since then nothing else tells the user.
func (e ending) lacksNodes() bool {
	endedRight := e.workflow.Phase.Final() && (e.expected.Phase == "" || e.expected.Phase == e.workflow.Phase)
	return endedRight && slices.ContainsFunc(e.expected.Tree.Align(e.workflow), func(row tree.Row) bool {
		return slices.Contains(row.Differences, tree.Missing)
	})
}

func (e ending) repeatedPods() bool {
	var nodes []string
	for _, pod := range e.state.Pods {
		if pod.Workflow == e.workflow.Name && !pod.Auxiliary {
			nodes = append(nodes, pod.Node)
		}
	}
	made := len(nodes)
	slices.Sort(nodes)
	return made > *e.expected.Pods && made > len(slices.Compact(nodes))
}

func (e ending) surplusPods(address string) bool {
	allowed := e.expected.Nodes[address].Pods
	return allowed != nil && len(e.state.PodsOf(e.workflow.Alias(), address)) > max(*allowed, 1)
}
