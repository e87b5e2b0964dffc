// Package dag runs a DAG template: each task once those that it depends on have ended.
package dag

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/hooks"
	"github.com/wfconform/wfconform/engine/internal/core/loops"
	"github.com/wfconform/wfconform/engine/internal/depends"
	"github.com/wfconform/wfconform/engine/internal/reuse"
)

const omittedMessage = "omitted: depends condition not met"

// run is one visit to a DAG node.
type run struct {
	*frame.Frame
	*route
	// settled holds the node of each task that has ended, hooks included.
	settled map[string]*api.Node
	hookErr error
	// heldBack is set once a task or an item that is ready gets no node. It is only reported.
	heldBack bool
}

// route is what a DAG's text alone decides.
type route struct {
	graph *depends.Graph
	// order has the targets and their ancestors, each after all that it needs.
	order, targets []*depends.Task
	// position is each task's in order, and dependants are by position too.
	position   map[*depends.Task]int
	dependants [][]int
}

func routeOf(dag *api.DAG) (r *route, err error) {
	r = &route{}
	if r.graph, err = depends.Build(dag); err != nil {
		return nil, err
	}
	if r.targets, err = r.graph.Targets(dag.Target); err != nil {
		return nil, err
	}
	r.order, err = depends.Order(r.targets)
	r.position, r.dependants = make(map[*depends.Task]int, len(r.order)), make([][]int, len(r.order))
	for i, task := range r.order {
		r.position[task] = i
		for _, need := range task.Needs {
			r.dependants[r.position[need]] = append(r.dependants[r.position[need]], i)
		}
	}
	return r, err
}

// Run takes the targets of the frame's template, and their ancestors, as far as they can go.
func Run(f *frame.Frame) error {
	r, err := reuse.Of(f.Reuse, f.Template.DAG, func() (*route, error) { return routeOf(f.Template.DAG) })
	if err != nil {
		return err
	}
	d := &run{Frame: f, route: r, settled: map[string]*api.Node{}}
	f.ExposeSiblings(func(name string) (*api.Step, string) {
		if task := r.graph.Task(name); task != nil {
			return &task.Step, d.nodeName(name)
		}
		return nil, d.nodeName(name)
	})
	nodes := d.Tree.Len()
	d.visitAll()
	if d.heldBack && !f.Closed && d.Tree.Len() > nodes {
		d.Log.Add(decision.HoldBack, d.Boundary, decision.InWorkflowHook.If(d.Tree.IsInWorkflowHook(d.Boundary)))
	}
	if len(d.settled) == len(d.order) && !f.Closed {
		d.conclude()
	}
	return nil
}

func (d *run) nodeName(task string) string { return d.Boundary.Name + "." + task }

func (d *run) visit(task *depends.Task) {
	node := d.Tree.Named(d.nodeName(task.Name))
	if node == nil && slices.ContainsFunc(task.Needs, func(need *depends.Task) bool { return d.settled[need.Name] == nil }) {
		return
	}
	if node == nil && d.Admits() || node != nil && (!node.Finished() || d.hasDaemons(node)) {
		besideHook, nodes := d.subject(task, node).HasBusyHook(), d.Tree.Len()
		if node = d.runTask(task, node); besideHook && d.Tree.Len() > nodes {
			d.Log.Add(decision.GoOn, node)
		}
	}
	d.heldBack = d.heldBack || node == nil
	done, err := d.subject(task, node).Run()
	if d.hookErr = cmp.Or(d.hookErr, err); done {
		d.settled[task.Name] = node
	}
}

func (d *run) subject(task *depends.Task, node *api.Node) hooks.Subject {
	subject := hooks.OfStep(d.Frame, loops.Whole(&task.Step, d.Scope), node)
	subject.HasDependants = task.Needed
	return subject
}

// hasDaemons reports whether a finished loop still has instances to look after.
func (d *run) hasDaemons(node *api.Node) bool {
	return node.Type == api.NodeTaskGroup && slices.ContainsFunc(d.Tree.Members(node), func(n *api.Node) bool { return !n.Finished() })
}

// runTask rejects a task that cannot run as written. The others go on.
func (d *run) runTask(task *depends.Task, node *api.Node) *api.Node {
	c := &frame.Call{Frame: d.Frame, Name: d.nodeName(task.Name), Step: &task.Step, Parents: func() []*api.Node { return d.parents(task) }}
	if node == nil && !task.Condition(d.outcomeOf) {
		node = c.Skip(api.Omitted, omittedMessage)
		d.Log.Add(decision.Skip, node, decision.HookWasDue.If(d.subject(task, node).WouldFire())).
			Say("omitted, because '%s' does not hold", cmp.Or(task.Depends, strings.Join(task.Dependencies, " && ")))
		return node
	}
	instances, err := loops.Expand(&task.Step, d.Scope)
	switch {
	case err != nil:
		return c.Reject(err)
	case !task.Loops():
		return d.runInstance(instances[0], c.Parents)
	case node == nil && len(instances) == 0:
		return d.PlanEmptyLoop(c.Name, &task.Step, c.Parents).Execute()
	case node == nil:
		node = c.Add(api.NodeTaskGroup, api.Running)
		d.reportLoop(node, task, instances)
	}
	d.runLoop(node, instances)
	return node
}

func (d *run) parents(task *depends.Task) []*api.Node {
	if len(task.Needs) == 0 {
		return []*api.Node{d.Boundary}
	}
	d.reportHits(task)
	return d.outbound(task.Needs...)
}

func (d *run) outbound(tasks ...*depends.Task) (ends []*api.Node) {
	for _, task := range tasks {
		ends = append(ends, d.Tree.Outbound(d.settled[task.Name])...)
	}
	return ends
}

func (d *run) outcomeOf(task string) depends.Outcome {
	node := d.settled[task]
	outcome := depends.Outcome{Phase: node.Outcome(), Daemoned: node.Daemoned}
	if node.Type == api.NodeTaskGroup {
		for _, member := range d.Tree.Members(node) {
			outcome.Instances = append(outcome.Instances, member.Outcome())
		}
	}
	return outcome
}

func (d *run) runInstance(in loops.Instance, parents frame.Parents) *api.Node {
	plan, err := d.Plan(d.nodeName(in.Name), in, parents)
	if err != nil {
		return plan.Call.Reject(err)
	}
	return plan.Execute()
}

// runLoop runs a task's instances, each with its exit hook. The group takes the phase of the last that was unsuccessful.
func (d *run) runLoop(group *api.Node, instances []loops.Instance) {
	settled, phase, parents := true, api.Succeeded, frame.Under(group)
	for _, in := range instances {
		node := d.runInstance(in, parents)
		d.heldBack = d.heldBack || node == nil
		subject := hooks.OfStep(d.Frame, in, node)
		subject.ExitOnly = true
		done, err := subject.Run()
		settled, d.hookErr = settled && done, cmp.Or(d.hookErr, err)
		if done && node.Phase.Unsuccessful() {
			phase = node.Phase
		}
	}
	if settled {
		d.Tree.Finish(group, phase, "")
	}
}
