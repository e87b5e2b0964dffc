package dag

import (
	"slices"

	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/depends"
)

// frontier has the tasks to which a visit can make a difference, so that a pass costs what is going on and not what the DAG holds.
type frontier struct {
	route *route
	// tasks are positions in the route's order, ascending. Left out are the tasks that are over, and those with a need that has no node.
	tasks []int
	// states are by position.
	states []taskState
	over   int
}

type taskState struct {
	// lacking counts the needs that have no node.
	lacking int
	// A task is over once nothing more can happen to it or its hooks.
	reached, hasNode, isOver bool
}

func (d *run) frontier() *frontier {
	f := tree.Bookmark[frontier](d.Tree, d.Boundary)
	if f.route != d.route {
		*f = frontier{route: d.route, states: make([]taskState, len(d.order))}
		for i, task := range d.order {
			// After a manual retry, a task may have a node although one that it needs has none.
			if f.states[i].lacking = len(task.Needs); len(task.Needs) == 0 || d.Tree.Named(d.nodeName(task.Name)) != nil {
				f.reach(i)
			}
		}
	}
	return f
}

func (f *frontier) reach(position int) {
	if state := &f.states[position]; !state.reached {
		state.reached = true
		at, _ := slices.BinarySearch(f.tasks, position)
		f.tasks = slices.Insert(f.tasks, at, position)
	}
}

// visitAll has the effect of visiting each task in order. It leaves those that are over out of d.settled, until all have settled.
func (d *run) visitAll() {
	f, settled := d.frontier(), 0
	wereOver := f.over
	for i := 0; i < len(f.tasks); i++ { // The list grows, but only behind this task.
		task, state := d.order[f.tasks[i]], &f.states[f.tasks[i]]
		if !state.hasNode {
			d.recall(f, task.Needs)
		}
		d.visit(task)
		node := d.Tree.Named(d.nodeName(task.Name))
		if node != nil && !state.hasNode {
			state.hasNode = true
			for _, dependant := range d.dependants[f.tasks[i]] {
				if f.states[dependant].lacking--; f.states[dependant].lacking == 0 {
					f.reach(dependant)
				}
			}
		}
		if d.settled[task.Name] == nil {
			continue
		}
		if settled++; node.Finished() && !d.hasDaemons(node) && d.subject(task, node).IsSpent() {
			state.isOver = true
			f.over++
		}
	}
	f.tasks = slices.DeleteFunc(f.tasks, func(position int) bool { return f.states[position].isOver })
	if wereOver+settled == len(d.order) {
		d.recall(f, d.order)
	}
}

// recall puts those of the tasks that are over into d.settled.
func (d *run) recall(f *frontier, tasks []*depends.Task) {
	for _, task := range tasks {
		if f.states[d.position[task]].isOver && d.settled[task.Name] == nil {
			d.settled[task.Name] = d.Tree.Named(d.nodeName(task.Name))
		}
	}
}
