package core

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/depends"
)

const omittedMessage = "omitted: depends condition not met"

// dagRun is one visit to a DAG node.
type dagRun struct {
	*pass
	frame *frame
	// settled holds the node of each task that has ended, hooks included.
	settled map[string]*api.Node
	hookErr error
}

// runDAG runs the targets of a DAG template and their ancestors.
func (p *pass) runDAG(inv *invocation) error {
	p.open(inv, api.NodeDAG, api.Running)
	d := &dagRun{pass: p, frame: p.enter(inv), settled: map[string]*api.Node{}}
	graph, err := depends.Build(d.frame.template.DAG)
	if err != nil {
		return err
	}
	targets, err := graph.Targets(d.frame.template.DAG.Target)
	if err != nil {
		return err
	}
	order, err := depends.Order(targets)
	if err != nil {
		return err
	}
	p.exposeSiblings(d.frame, func(name string) (*api.Step, string) {
		if task := graph.Task(name); task != nil {
			return &task.Step, d.nodeName(name)
		}
		return nil, d.nodeName(name)
	})
	for _, task := range order {
		d.visit(task)
	}
	if len(d.settled) == len(order) && !d.frame.closed {
		d.conclude(order, targets)
	}
	return nil
}

func (d *dagRun) nodeName(task string) string { return d.frame.boundary.Name + "." + task }

func (d *dagRun) visit(task *depends.Task) {
	node := d.node(d.nodeName(task.Name))
	if node == nil && slices.ContainsFunc(task.Needs, func(need *depends.Task) bool { return d.settled[need.Name] == nil }) {
		return
	}
	if node == nil && d.admits(d.frame) || node != nil && (!finished(node) || d.hasDaemons(node)) {
		node = d.runTask(task, node)
	}
	hooks := stepSubject(d.frame, instance{written: &task.Step, scope: d.frame.scope}, node)
	hooks.hasDependants = task.Needed
	done, err := d.runHooks(hooks)
	if d.hookErr = cmp.Or(d.hookErr, err); done {
		d.settled[task.Name] = node
	}
}

// hasDaemons reports whether a finished loop still has instances to look after.
func (d *dagRun) hasDaemons(node *api.Node) bool {
	return node.Type == api.NodeTaskGroup && slices.ContainsFunc(d.members(node), func(n *api.Node) bool { return !finished(n) })
}

func (d *dagRun) runTask(task *depends.Task, node *api.Node) *api.Node {
	c := &call{frame: d.frame, name: d.nodeName(task.Name), step: &task.Step, parents: func() []*api.Node { return d.parents(task) }}
	if node == nil && !task.Condition(d.outcomeOf) {
		d.decide(DecisionSkip, c.name, "omitted, because '%s' does not hold", cmp.Or(task.Depends, strings.Join(task.Dependencies, " && ")))
		node = d.skip(c, api.Omitted, omittedMessage)
		d.compareOmitted(stepSubject(d.frame, instance{written: &task.Step, scope: d.frame.scope}, node))
		return node
	}
	instances, err := expand(&task.Step, d.frame.scope)
	switch {
	case err != nil:
		return d.reject(c, err)
	case !task.Loops():
		return d.runInstance(instances[0], c.parents)
	case node == nil && len(instances) == 0:
		return d.execute(emptyLoop(d.frame, c.name, &task.Step, c.parents))
	case node == nil:
		node = d.add(c, api.NodeTaskGroup, api.Running)
		d.compareLoop(task, instances)
	}
	d.runLoop(node, instances)
	return node
}

func (d *dagRun) parents(task *depends.Task) []*api.Node {
	if len(task.Needs) == 0 {
		return []*api.Node{d.frame.boundary}
	}
	var parents []*api.Node
	for _, need := range task.Needs {
		parents = append(parents, d.outbound(d.settled[need.Name])...)
	}
	return parents
}

func (d *dagRun) outcomeOf(task string) depends.Outcome {
	node := d.settled[task]
	outcome := depends.Outcome{Phase: node.Outcome(), Daemoned: node.Daemoned}
	if node.Type == api.NodeTaskGroup {
		for _, member := range d.members(node) {
			outcome.Instances = append(outcome.Instances, member.Outcome())
		}
	}
	return outcome
}

func (d *dagRun) runInstance(in instance, parents func() []*api.Node) *api.Node {
	plan, err := d.plan(d.frame, d.nodeName(in.name), in, parents)
	if err != nil {
		return d.reject(plan.call, err)
	}
	return d.execute(plan)
}

// reject ends a task that cannot run as written. The others go on.
func (d *dagRun) reject(c *call, err error) *api.Node {
	node := d.node(c.name)
	if node == nil {
		node = d.add(c, api.NodeSkipped, api.Pending)
	}
	return d.fail(d.frame, node, err)
}

// runLoop runs a task's instances, each with its exit hook. The group takes the phase of the last that was unsuccessful.
func (d *dagRun) runLoop(group *api.Node, instances []instance) {
	settled, phase, parents := true, api.Succeeded, under(group)
	for _, in := range instances {
		node := d.runInstance(in, parents)
		hooks := stepSubject(d.frame, in, node)
		hooks.exitOnly = true
		done, err := d.runHooks(hooks)
		settled, d.hookErr = settled && done, cmp.Or(d.hookErr, err)
		if done && node.Phase.Unsuccessful() {
			phase = node.Phase
		}
	}
	if settled {
		d.finish(group, phase, "")
	}
}

func (d *dagRun) conclude(order, targets []*depends.Task) {
	boundary := d.frame.boundary
	var ends []*api.Node
	for _, target := range targets {
		ends = append(ends, d.outbound(d.settled[target.Name])...)
	}
	boundary.OutboundNodes = ids(ends)
	switch phase := d.phase(order, targets); {
	case d.hookErr != nil:
		d.fail(d.frame, boundary, d.hookErr)
	case phase.Unsuccessful():
		d.finish(boundary, phase, "")
	default:
		d.succeed(d.frame)
	}
	d.compareOutcome(order, targets)
}

// phase is decided by the targets. One that did not run inherits from its dependencies, never from their hooks.
func (d *dagRun) phase(order, targets []*depends.Task) api.Phase {
	halt := d.halt(d.frame.onExit)
	if halt != nil && halt.shutdown != "" {
		return api.Failed
	}
	effective := make(map[*depends.Task]api.Phase, len(order))
	for _, task := range order {
		phase := d.settled[task.Name].Outcome()
		if halt == nil && task.ContinueOn.Tolerates(phase) {
			phase = api.Succeeded
		}
		for _, need := range task.Needs {
			if !phase.Completed() && effective[need].Unsuccessful() {
				phase = effective[need]
			}
		}
		effective[task] = phase
	}
	result, failFast := api.Succeeded, d.frame.template.DAG.FailFast
	for _, target := range targets {
		phase := effective[target]
		if !phase.Unsuccessful() {
			continue
		}
		if result = phase; failFast == nil || *failFast {
			break
		}
	}
	return result
}
