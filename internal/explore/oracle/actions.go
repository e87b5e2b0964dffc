package oracle

import (
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/internal/explore/flow"
)

// promptly is how soon after a workflow's end its user must have retried it, if its TTL is short.
const promptly = 4 * time.Second

func (u *user) next(state *replay.State) (*flow.Action, *scenario.UserAction) {
	action, workflow := u.actions[0], state.Workflows[0]
	if u.actions = u.actions[1:]; action.OnLatest {
		workflow = state.Workflows[len(state.Workflows)-1]
	}
	return action, &scenario.UserAction{Subject: subjectOf(workflow), NodeSelector: u.rendered.Selector(action), Parameters: action.Parameters, Refused: action.Refused}
}

func (u *user) act(state *replay.State) error {
	action, options := u.next(state)
	removal := &scenario.PodRemoval{}
	if held := heldPods(state); len(held) > 0 {
		removal.Node = state.PodPath(held[0])
	}
	if action.Name == flow.Stop || action.Name == flow.Terminate {
		u.interrupted = heldPods(state)
	}
	switch name, patch := action.Name, u.rendered.Patch(action); {
	case name == flow.Submit:
		alias := flow.Rival(len(u.rivals))
		u.rivals = append(u.rivals, alias)
		u.add(scenario.Step{Submit: &scenario.Subject{Workflow: alias}})
	case name == flow.Tick:
		return u.tick(state)
	case name == flow.Linger:
		u.add(scenario.Step{Wait: &scenario.Wait{Until: &timing.Time{From: timing.Point{Name: fmt.Sprint(restMark, u.rests)}, Offset: lingering}}})
	case patch != nil:
		u.add(scenario.Step{Patch: patch})
	case name == flow.DeletePod && removal.Node != "":
		removal.Force = action.Force
		u.add(scenario.Step{DeletePod: removal})
	case name == flow.EvictPod && removal.Node != "":
		u.add(scenario.Step{EvictPod: removal})
	default:
		return u.addPlain(name, options)
	}
	return nil
}

// addPlain adds a step that needs to know nothing of the play.
func (u *user) addPlain(name string, options *scenario.UserAction) error {
	step, isKnown := map[string]scenario.Step{
		flow.Stop: {Stop: options}, flow.Terminate: {Terminate: options}, flow.Pause: {Suspend: options}, flow.Resume: {Resume: options},
		flow.Retry: {Retry: options}, flow.Resubmit: {Resubmit: options},
		flow.Restart:     {RestartEngine: &scenario.Subject{}},
		flow.Conflict:    {WriteFault: &scenario.WriteFault{Do: scenario.Conflict, Verb: scenario.Update, Of: scenario.Workflows, Times: 1}},
		flow.ExpireWatch: {WatchFault: &scenario.WatchFault{Do: scenario.Expire, Of: scenario.Pods}},
	}[name]
	if !isKnown {
		return fmt.Errorf("%w: nothing is there to %s", ErrUnfit, name)
	}
	u.add(step)
	return nil
}

func (u *user) actAfterEnd(state *replay.State) error {
	action, options := u.next(state)
	if action.Name == flow.Tick {
		return u.tick(state)
	}
	// A short TTL races the user. That is worth a premise only for a retry, which must call the deletion off.
	alone, races := len(state.Workflows) == 1, u.deletesWithin(patience)
	canWin := action.Name == flow.Retry && alone && !u.tidiesUp() && !u.deletesWithin(2*promptly)
	if !followsTheEnd(action) || !alone && action.Name == flow.Resubmit || state.Workflows[0].Deleted != nil || races && !canWin {
		return fmt.Errorf("%w: it is too late to %s", ErrUnfit, action.Name)
	}
	end := &scenario.Await{Event: &timing.Time{From: timing.Point{Name: "completed", Of: options.Workflow}}}
	if u.add(scenario.Step{Await: end}); races {
		end.As, options.As = fmt.Sprint("end", len(u.premise)+1), fmt.Sprint("retried", len(u.premise)+1)
		u.premise = append(u.premise, scenario.Bound{
			Subject: timing.Point{Name: options.As}, NotAfter: true, Limit: timing.Time{From: timing.Point{Name: end.As}, Offset: promptly},
		})
	}
	if options.RestartSuccessful = action.Force && action.Name == flow.Retry; action.Name == flow.Resubmit {
		options.Memoized, u.copies = action.Force, append(u.copies, options.CopyAlias())
	}
	return u.addPlain(action.Name, options)
}

func (u *user) deletesWithin(limit time.Duration) bool {
	settings := []flow.Settings{u.Settings}
	if u.Override != nil {
		settings = append(settings, u.Override.Settings)
	}
	return slices.ContainsFunc(settings, func(s flow.Settings) bool {
		ttl := s.TTLStrategy
		return ttl != nil && slices.ContainsFunc([]*int{ttl.SecondsAfterCompletion, ttl.SecondsAfterFailure, ttl.SecondsAfterSuccess}, func(seconds *int) bool {
			return seconds != nil && time.Duration(*seconds)*time.Second < limit
		})
	})
}
