package oracle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// restMark starts the names of the marks at which everything had come to rest, and outage names the fault of the store.
const restMark, outage = "rest", "outage"

// user writes a scenario's steps. It acts only when nothing more happens by itself, so that no step races the engine.
type user struct {
	*flow.Case
	rendered flow.Rendered
	// actions and exits are those that are left.
	actions []*flow.Action
	exits   []int

	steps   []scenario.Step
	premise []scenario.Bound
	rests   int
	// rivals and copies are the aliases of the workflows that it has submitted, and resubmitted.
	rivals, copies []string
	// started are the aliases of those that it has let the CronWorkflow start.
	started []string
	// isSettled reports that it has waited for what follows the workflows' end, and hasDeleted that it has taken its last step.
	isSettled, hasDeleted bool
	// interrupted are the pods that were at work when it last stopped or terminated a workflow.
	interrupted []*replay.Pod
}

// begin adds the steps that come before the workflow.
func (u *user) begin() {
	if u.Outage != "" {
		u.add(scenario.Step{StoreFault: &scenario.StoreFault{Subject: scenario.Subject{As: outage}, Do: scenario.FailRequest, Verb: u.Outage, Times: 1}})
	}
	if u.Cron != nil {
		u.awaitTick()
	} else if u.Outage != "" {
		u.add(scenario.Step{Submit: &scenario.Subject{}})
	}
}

// script is the steps so far, and those that the play needs at its end.
func (u *user) script() []scenario.Step {
	steps := slices.Clone(u.steps)
	rivals := len(u.rivals)
	for _, action := range u.actions {
		if action.Name == flow.Submit {
			// A Workflow that no step submits would be submitted at the start. This step is never reached.
			steps = append(steps, scenario.Step{Await: &scenario.Await{Node: "never"}}, scenario.Step{Submit: &scenario.Subject{Workflow: flow.Rival(rivals)}})
			rivals++
		}
	}
	if wait, hasAny := u.aftermath(); len(u.actions) == 0 && hasAny && !u.Deletes {
		steps = append(steps, u.waitsAfterEnd(wait)...)
	}
	return steps
}

// goOn adds the next steps, given a play of those so far. It reports false if none are needed.
func (u *user) goOn(played Simulation) (bool, error) {
	const mostRests = 6
	state := played.State
	over := !slices.ContainsFunc(state.Workflows, func(w *replay.Workflow) bool { return !w.Over() })
	switch cause := state.Stop.Cause; {
	case cause == history.Crashed:
		return false, nil
	case cause != history.Played && cause != history.Stalled:
		return false, fmt.Errorf("%w: %s", ErrUnfit, state.Stop.Detail)
	case len(state.Pods) > mostPods || u.rests > mostRests:
		return false, fmt.Errorf("%w: it is too large", ErrUnfit)
	case slices.ContainsFunc(u.started, func(alias string) bool { return state.Workflow(alias) == nil }):
		return false, fmt.Errorf("%w: a tick starts nothing", ErrUnfit)
	case u.awaitKills(state):
		return true, nil
	case over && len(u.actions) == 0 && u.Outage != "" && state.Faults[outage].Firings == 0:
		return false, fmt.Errorf("%w: the store is not asked", ErrUnfit)
	case over && len(u.actions) == 0 && (!u.Deletes || u.hasDeleted):
		return false, nil
	case over && u.settle():
		return true, nil
	case over && len(u.actions) == 0:
		return true, u.deleteFirst(state)
	case over:
		return true, u.actAfterEnd(state)
	}
	u.awaitRest(state)
	if len(u.actions) > 0 && !followsTheEnd(u.actions[0]) {
		return true, u.act(state)
	}
	if u.release(state) {
		return true, nil
	}
	// Only an invariant can tell a hang from a deadlock or a wait of the workflow's own making.
	if len(u.actions) == 0 && hangs(played.History) {
		return false, nil
	}
	return false, fmt.Errorf("%w: it waits for ever", ErrUnfit)
}

func followsTheEnd(action *flow.Action) bool {
	return action.Name == flow.Retry || action.Name == flow.Resubmit || action.Refused || action.Name == flow.Tick && action.Force
}

func (u *user) add(step scenario.Step) { u.steps = append(u.steps, step) }

func subjectOf(workflow *replay.Workflow) scenario.Subject {
	if workflow.Alias() == history.MainWorkflow {
		return scenario.Subject{}
	}
	return scenario.Subject{Workflow: workflow.Alias()}
}

// awaitRest waits for the state that the play has come to, and then for the engine to do what it should not.
func (u *user) awaitRest(state *replay.State) {
	lastRest := state.Marks[fmt.Sprint(restMark, u.rests)]
	u.rests++
	latest := timing.Point{Name: "submitted", Of: subjectOf(state.Workflows[len(state.Workflows)-1]).Workflow}
	var awaits []*scenario.Await
	for _, workflow := range state.Workflows {
		if slices.Contains(u.later(), workflow.Alias()) && workflow.Submitted.Sequence > lastRest.Sequence {
			u.awaitQueueing(workflow)
		}
		for _, node := range latestLeaves(workflow) {
			await := &scenario.Await{Node: workflow.Path(node.Name), Phase: node.Phase}
			if node.Phase.Final() {
				await = &scenario.Await{Event: &timing.Time{From: timing.Point{Name: "finished", Of: await.Node}}}
			}
			// An engine need not record a step that it cut short before it had a pod.
			hasRun := node.Type == typeSuspend || node.Type == typeHTTP || slices.ContainsFunc(state.Pods, func(pod *replay.Pod) bool { return pod.Node == node.Name })
			if hasRun && node.Since.Sequence > lastRest.Sequence {
				awaits = append(awaits, await)
				u.add(scenario.Step{Await: await})
			}
		}
	}
	if len(awaits) > 0 {
		latest = timing.Point{Name: fmt.Sprint("seen", u.rests)}
		awaits[len(awaits)-1].As = latest.Name
	} else if u.rests > 1 && latest.Of == "" {
		latest.Name = fmt.Sprint(restMark, u.rests-1)
	}
	u.add(scenario.Step{Wait: &scenario.Wait{
		Subject: scenario.Subject{As: fmt.Sprint(restMark, u.rests)}, Until: &timing.Time{From: latest, Reactions: 3},
	}})
}

// awaitQueueing waits until a new workflow, or its steps, stand in line for their locks. Otherwise their place there would be luck.
func (u *user) awaitQueueing(workflow *replay.Workflow) {
	if workflow.Phase == history.Pending {
		u.add(scenario.Step{Await: &scenario.Await{Subject: subjectOf(workflow), Phase: history.Pending}})
	}
	for _, id := range slices.Sorted(maps.Keys(workflow.Nodes)) {
		if node := workflow.Nodes[id]; node.Phase == history.Pending && node.Type != replay.TypeContainer {
			u.add(scenario.Step{Await: &scenario.Await{Node: workflow.Path(node.Name)}})
		}
	}
}

// awaitKills waits for the end of each pod that a stop or a terminate has ended in the play, and reports whether there was any.
// The exit of a pod that is deleted may never be seen.
func (u *user) awaitKills(state *replay.State) bool {
	before := len(u.steps)
	for _, pod := range state.Pods {
		wasAtWork := slices.ContainsFunc(u.interrupted, func(other *replay.Pod) bool { return other.Node == pod.Node && other.UID == pod.UID })
		if wasAtWork && pod.Exited != nil && !u.losesPods() {
			u.add(scenario.Step{Await: &scenario.Await{Event: &timing.Time{From: timing.Point{Name: "exited", Of: state.PodPath(pod)}}}})
		}
	}
	u.interrupted = nil
	return len(u.steps) > before
}

// latestLeaves are the pods and suspensions that run, and those that have ended with none begun after them, in the order of their last changes.
func latestLeaves(workflow *replay.Workflow) []*replay.Node {
	leaves := slices.DeleteFunc(slices.Collect(maps.Values(workflow.Nodes)), func(node *replay.Node) bool {
		return !slices.Contains([]string{replay.TypePod, typeSuspend, typeHTTP}, node.Type) || node.Phase == history.Pending
	})
	lastBegun := 0
	for _, node := range leaves {
		lastBegun = max(lastBegun, node.Began.Sequence)
	}
	slices.SortFunc(leaves, func(a, b *replay.Node) int {
		return cmp.Or(cmp.Compare(a.Since.Sequence, b.Since.Sequence), cmp.Compare(a.Name, b.Name))
	})
	return slices.DeleteFunc(leaves, func(node *replay.Node) bool {
		return node.Phase.Final() && node.Since.Sequence <= lastBegun && node.Began.Sequence < lastBegun
	})
}

func heldPods(state *replay.State) []*replay.Pod {
	held := slices.DeleteFunc(slices.Clone(state.Pods), func(pod *replay.Pod) bool { return !pod.Held || !pod.Working() })
	slices.SortFunc(held, func(a, b *replay.Pod) int { return cmp.Compare(a.Node, b.Node) })
	return held
}

// release lets go of what waits for the user, and reports whether there was any.
func (u *user) release(state *replay.State) bool {
	held := heldPods(state)
	for i, pod := range held {
		finish := &scenario.Finish{Node: state.PodPath(pod)}
		// The engine might act on a failure before the other pods are finished, or after.
		if len(u.exits) > 0 && i == 0 {
			finish.Exit, u.exits = u.exits[0], u.exits[1:]
		}
		if u.add(scenario.Step{Finish: finish}); finish.Exit != 0 {
			break
		}
	}
	for _, workflow := range state.Workflows {
		waits := slices.ContainsFunc(slices.Collect(maps.Values(workflow.Nodes)), func(node *replay.Node) bool {
			return node.Type == typeSuspend && node.Phase == history.Running
		})
		if len(held) == 0 && !workflow.Over() && (waits || workflow.Spec["suspend"] == true) {
			u.add(scenario.Step{Resume: &scenario.UserAction{Subject: subjectOf(workflow)}})
			return true
		}
	}
	return len(held) > 0
}
