package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/claim"
	"github.com/wfconform/wfconform/harness/scenario/timing"
	"github.com/wfconform/wfconform/internal/check/standin"
)

const deadline = "deadline"

// user is the part of a play that acts. It writes down what it does as the steps of a scenario.
type user struct {
	steps []scenario.Step
	// alias is the scenario's name for the workflow that is followed, or "" for the first.
	alias string
	// halt is the stop or the deadline, once it has come.
	halt     string
	limited  []string
	failures int
	// held are the nodes whose pods a scenario must end by a step.
	held []string
	// awaited has the runs whose ends the steps have waited for.
	awaited                                                         map[*run]bool
	hasPassedDeadline, hasInterrupted, hasFollowedUp, isFollowingUp bool
}

func (u *user) add(step scenario.Step) { u.steps = append(u.steps, step) }

func (p *play) address(node string) string { return "$" + cmp.Or(p.alias, history.MainWorkflow) + node }

// stir puts off the calm after which the user acts.
func (p *play) stir() {
	p.changes++
	changes := p.changes
	p.world.After(calm, func() {
		if wf := p.world.Workflow(p.name); changes == p.changes && wf != nil {
			p.act(wf)
		}
	})
}

// expect arranges the end of a pod that its stub alone cannot bring about on a real cluster.
func (p *play) expect(r *run, pod string) {
	finish := func(exit int) {
		step := &scenario.Finish{Subject: p.subject(), Node: p.address(r.pod), Exit: exit}
		if r.pod != r.node {
			step.Container = r.node[len(r.pod)+1:]
		}
		p.held = appendNew(p.held, r.node)
		p.add(scenario.Step{Finish: step})
	}
	whileItRuns := func(d time.Duration, do func()) {
		p.world.After(d, func() {
			if wf := p.world.Workflow(p.name); wf != nil && !p.nodeOf(wf, r).Phase.Finished() {
				p.awaitCalm(wf)
				do()
			}
		})
	}
	switch {
	case r.fate == isSlow:
		whileItRuns(slowTime-time.Millisecond, func() { finish(0) })
	case r.fate == vanishes && !slices.Contains(p.held, r.pod):
		p.held = append(p.held, r.pod)
		whileItRuns(calm, func() {
			// An engine may take a young pod that is missing for one that it has yet to see.
			p.pause(event("created", p.address(r.pod)), 14)
			p.add(scenario.Step{DeletePod: &scenario.PodRemoval{Node: p.address(r.pod), Force: true}})
			p.world.Halt(p.world.ForceDeletePod(pod, ""))
		})
	case r.stub.ExitCode != 0 && p.sequel.verb != "", r.isRerun && slices.Contains(p.held, r.node):
		finish(r.stub.ExitCode)
	case p.sequel.verb != "" && (r.fate == overruns || r.fate == isStubborn):
		p.held = appendNew(p.held, r.node)
	}
}

func (p *play) nodeOf(wf *world.Workflow, r *run) *world.NodeStatus {
	return world.FindNode(wf, p.name+r.node)
}

func (p *play) act(wf *world.Workflow) {
	switch {
	case p.isEarlier() && !wf.Status.Phase.Finished():
		p.resume(wf)
	case p.isEarlier():
	case wf.Status.Phase.Finished():
		if p.sequel.verb != "" && !p.hasFollowedUp && wf.Status.Phase.Unsuccessful() {
			p.followUp()
		}
	case p.interrupt != nil && !p.hasInterrupted && p.isDue(wf):
		p.hasInterrupted = true
		p.awaitCalm(wf)
		for _, verb := range p.interrupt.verbs {
			if verb != suspend {
				p.halt = verb
			}
			p.perform(verb, &scenario.UserAction{}, world.ActionOptions{})
		}
	default:
		p.resume(wf)
	}
}

// isDue reports whether the node of the interruption runs, or else the workflow waits for what the setting withholds.
func (p *play) isDue(wf *world.Workflow) bool {
	if p.setting.kind != alone {
		return slices.ContainsFunc(p.decisions, func(d world.Decision) bool { return d.Kind == "wait" || d.Kind == "provide" })
	}
	return slices.ContainsFunc(p.runs, func(r *run) bool { return r.node == p.interrupt.node && !p.nodeOf(wf, r).Phase.Finished() })
}

// resume ends the suspensions that wait for the user, unless one of them is to overrun.
func (p *play) resume(wf *world.Workflow) {
	isDue, outputs := p.bundle.StartsSuspended() && len(wf.Status.Nodes) == 0 && wf.Status.Phase == "Running", map[string]string{}
	for _, r := range p.runs {
		if r.leaf != nil || r.alias != p.alias || r.isRerun != p.hasFollowedUp || p.nodeOf(wf, r).Phase != "Running" {
			continue
		}
		if r.fate == overruns && !r.isRerun {
			return
		}
		r.supplied, isDue = map[string]string{}, isDue || r.isUntimed
		if given := p.nodeOf(wf, r).Outputs; given != nil {
			for _, each := range given.Parameters {
				_, isChosen := p.outputs[output{withoutAttempts(r.node), each.Name}]
				if r.supplied[each.Name] = ""; isChosen || each.ValueFrom != nil && each.ValueFrom.Default == nil {
					outputs[each.Name] = p.valueOf(r.node, each.Name, standin.Parameter(each.Name))
					r.supplied[each.Name], isDue = outputs[each.Name], isDue || isChosen
				}
			}
		}
	}
	if isDue {
		p.awaitCalm(wf)
		p.perform(resume, &scenario.UserAction{}, world.ActionOptions{Outputs: outputs})
	}
}

func (p *play) followUp() {
	p.add(scenario.Step{Await: &scenario.Await{Event: event("completed", "")}})
	p.hasFollowedUp, p.isFollowingUp, p.halt, p.awaited = true, true, "", nil
	isResubmit := p.sequel.verb == resubmit
	action := &scenario.UserAction{Parameters: maps.Clone(p.sequel.parameters), Memoized: isResubmit}
	if name := p.perform(p.sequel.verb, action, world.ActionOptions{Parameters: p.sequel.parameters, Memoized: isResubmit}); isResubmit && name != "" {
		p.name, p.alias = name, action.CopyAlias()
	}
}

func (p *play) perform(verb string, action *scenario.UserAction, options world.ActionOptions) (name string) {
	action.Subject = p.subject()
	p.add(map[string]scenario.Step{
		stop: {Stop: action}, terminate: {Terminate: action}, suspend: {Suspend: action}, resume: {Resume: action}, retry: {Retry: action}, resubmit: {Resubmit: action},
	}[verb])
	name, err := p.world.Act(verb, p.name, options)
	if err != nil {
		p.world.Halt(fmt.Errorf("cannot %s: %w", verb, err))
	}
	return name
}

// awaitAftermath has a scenario wait for what follows the workflow's end: killed pods, their artifacts, and the next workflow.
func (p *play) awaitAftermath() {
	const toSave, toCollect = 4, 10
	end := func() {
		p.add(scenario.Step{Await: &scenario.Await{Subject: p.subject(), Event: event("completed", p.alias)}})
	}
	for _, r := range p.runs {
		isKilled := r.leaf != nil && (r.fate == overruns || r.fate == isStubborn) && p.halt != "" && !p.hasFollowedUp
		if isKilled && !p.bundle.Mentions("podGC") {
			over := "exited"
			if r.pod != r.node { // A set may have no main container.
				over = "ended"
			}
			p.add(scenario.Step{Await: &scenario.Await{Event: event(over, p.address(r.pod))}})
			p.pause(event(over, p.address(r.pod)), toSave)
		}
	}
	if p.bundle.Mentions("artifactGC") {
		end()
		p.pause(event("completed", p.alias), toCollect)
	}
	if p.setting.kind == noTurn {
		end()
		p.add(scenario.Step{Submit: &scenario.Subject{Workflow: followerName}})
		p.add(scenario.Step{Await: &scenario.Await{Subject: scenario.Subject{Workflow: followerName}, Phase: history.Succeeded}})
	}
}

func (p *play) deleteWorkflow() {
	p.add(scenario.Step{Delete: new(p.subject())})
	if gone, err := claim.New("workflowGone()"); err == nil {
		p.add(scenario.Step{Await: &scenario.Await{Subject: p.subject(), Holds: &gone}})
	}
	_, err := p.world.Act("delete", p.name, world.ActionOptions{})
	p.world.Halt(err)
}

func event(name, of string) *timing.Time { return &timing.Time{From: timing.Point{Name: name, Of: of}} }

func (p *play) pause(from *timing.Time, reactions int) {
	from.Reactions = reactions
	p.add(scenario.Step{Wait: &scenario.Wait{Until: from}})
}

// awaitCalm has a scenario wait for the state that the play has come to.
func (p *play) awaitCalm(wf *world.Workflow) {
	if p.awaited == nil {
		p.awaited = map[*run]bool{}
	}
	last := &scenario.Await{Subject: p.subject(), Event: event("submitted", p.alias)}
	for _, r := range p.runs {
		if r.alias != p.alias || r.isRerun != p.hasFollowedUp || p.awaited[r] {
			continue
		}
		await := &scenario.Await{Subject: p.subject(), Event: event("finished", p.address(r.node))}
		switch p.awaited[r] = p.nodeOf(wf, r).Phase.Finished(); {
		case p.awaited[r]:
		case r.leaf == nil:
			await.Event = event("began", p.address(r.node))
		case r.pod != r.node:
			await.Event, await.Node, await.Phase = nil, p.address(r.node), history.Running
		default:
			await.Event = event("started", p.address(r.pod))
		}
		last = await
		p.add(scenario.Step{Await: await})
	}
	if last.As = fmt.Sprint("calm", len(p.steps)); last.Event != nil && last.Event.From.Name == "submitted" {
		p.add(scenario.Step{Await: last})
	}
	p.pause(event(last.As, ""), 3)
}
