package oracle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// restMark starts the names of the marks at which everything had come to rest.
const restMark = "rest"

// user writes a scenario's steps. It acts only when nothing more happens by itself, so that no step races the engine.
type user struct {
	*flow.Case
	rendered flow.Rendered
	// actions and exits are those that are left.
	actions []*flow.Action
	exits   []int

	steps []scenario.Step
	rests int
}

// script is the steps so far, and those that the play needs at its end.
func (u *user) script() []scenario.Step {
	steps := slices.Clone(u.steps)
	if slices.ContainsFunc(u.actions, func(action *flow.Action) bool { return action.Name == flow.Submit }) {
		// A Workflow that no step submits would be submitted at the start. This step is never reached.
		steps = append(steps, scenario.Step{Await: &scenario.Await{Node: "never"}}, scenario.Step{Submit: &scenario.Subject{Workflow: flow.Second}})
	}
	if settings := flow.Text(&u.Settings) + flow.Text(u.Override); len(u.actions) == 0 && (strings.Contains(settings, "ttlStrategy") || strings.Contains(settings, "podGC")) {
		steps = append(steps, scenario.Step{Wait: &scenario.Wait{Until: &timing.Time{From: timing.Point{Name: "completed"}, Offset: lingering, Reactions: leeway}}})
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
	case over && len(u.actions) == 0:
		return false, nil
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
	return action.Name == flow.Retry || action.Name == flow.Resubmit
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
		for _, node := range latestLeaves(workflow) {
			await := &scenario.Await{Node: workflow.Path(node.Name), Phase: node.Phase}
			if node.Phase.Final() {
				await = &scenario.Await{Event: &timing.Time{From: timing.Point{Name: "finished", Of: await.Node}}}
			}
			if node.Since.Sequence > lastRest.Sequence {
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

// latestLeaves are the pods and suspensions that run, and those that have ended with none begun after them, in the order of their last changes.
func latestLeaves(workflow *replay.Workflow) []*replay.Node {
	leaves := slices.DeleteFunc(slices.Collect(maps.Values(workflow.Nodes)), func(node *replay.Node) bool {
		return node.Type != replay.TypePod && node.Type != typeSuspend || node.Phase == history.Pending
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

func (u *user) next(state *replay.State) (*flow.Action, *scenario.UserAction) {
	action, workflow := u.actions[0], state.Workflows[0]
	if u.actions = u.actions[1:]; action.OnLatest {
		workflow = state.Workflows[len(state.Workflows)-1]
	}
	return action, &scenario.UserAction{Subject: subjectOf(workflow), NodeSelector: u.rendered.Selector(action), Parameters: action.Parameters}
}

func (u *user) act(state *replay.State) error {
	action, options := u.next(state)
	removal := &scenario.PodRemoval{}
	if held := heldPods(state); len(held) > 0 {
		removal.Node = state.PodPath(held[0])
	}
	switch name := action.Name; {
	case name == flow.Submit && state.Workflow(flow.Second) == nil:
		u.add(scenario.Step{Submit: &scenario.Subject{Workflow: flow.Second}})
	case name == flow.DeletePod && removal.Node != "":
		removal.Force = action.Force
		u.add(scenario.Step{DeletePod: removal})
	case name == flow.EvictPod && removal.Node != "":
		u.add(scenario.Step{EvictPod: removal})
	default:
		step, isKnown := map[string]scenario.Step{
			flow.Stop: {Stop: options}, flow.Terminate: {Terminate: options}, flow.Pause: {Suspend: options}, flow.Resume: {Resume: options},
			flow.Restart:     {RestartEngine: &scenario.Subject{}},
			flow.Conflict:    {WriteFault: &scenario.WriteFault{Do: scenario.Conflict, Verb: scenario.Update, Of: scenario.Workflows, Times: 1}},
			flow.ExpireWatch: {WatchFault: &scenario.WatchFault{Do: scenario.Expire, Of: scenario.Pods}},
		}[name]
		if !isKnown {
			return fmt.Errorf("%w: nothing is there to %s", ErrUnfit, name)
		}
		u.add(step)
	}
	return nil
}

func (u *user) actAfterEnd(state *replay.State) error {
	action, options := u.next(state)
	// A short TTL would race the user.
	if !followsTheEnd(action) || len(state.Workflows) > 1 && action.Name == flow.Resubmit || state.Workflows[0].Deleted != nil || u.deletesSoon() {
		return fmt.Errorf("%w: it is too late to %s", ErrUnfit, action.Name)
	}
	u.add(scenario.Step{Await: &scenario.Await{Event: &timing.Time{From: timing.Point{Name: "completed", Of: options.Workflow}}}})
	if action.Name == flow.Retry {
		options.RestartSuccessful = action.Force
		u.add(scenario.Step{Retry: options})
	} else {
		options.Memoized = action.Force
		u.add(scenario.Step{Resubmit: options})
	}
	return nil
}

func (u *user) deletesSoon() bool {
	settings := []flow.Settings{u.Settings}
	if u.Override != nil {
		settings = append(settings, u.Override.Settings)
	}
	return slices.ContainsFunc(settings, func(s flow.Settings) bool {
		ttl := s.TTLStrategy
		return ttl != nil && slices.ContainsFunc([]*int{ttl.SecondsAfterCompletion, ttl.SecondsAfterFailure}, func(seconds *int) bool {
			return seconds != nil && time.Duration(*seconds)*time.Second < patience
		})
	})
}
