// Package depends turns a DAG's dependencies and depends expressions into a graph.
package depends

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Task is one vertex of a [Graph].
type Task struct {
	*api.Task
	// Needs are the tasks that must end first, by name.
	Needs     []*Task
	Condition Condition
	// Needed says that another task depends on this one.
	Needed bool
}

// Graph is a DAG whose dependencies all exist and form no cycle.
type Graph struct {
	tasks []*Task
	named map[string]*Task
}

// Build checks a DAG's dependencies and returns its graph.
func Build(dag *api.DAG) (*Graph, error) {
	g := &Graph{named: make(map[string]*Task, len(dag.Tasks))}
	for i := range dag.Tasks {
		task := &Task{Task: &dag.Tasks[i]}
		g.tasks, g.named[task.Name] = append(g.tasks, task), task
	}
	for _, task := range g.tasks {
		if err := g.connect(task); err != nil {
			return nil, fmt.Errorf("tasks.%s %w", task.Name, err)
		}
	}
	var err error
	g.tasks, err = Order(g.tasks)
	return g, err
}

func (g *Graph) connect(task *Task) (err error) {
	text := task.Depends
	if text == "" {
		text = strings.Join(task.Dependencies, " && ")
	}
	for _, name := range task.Dependencies {
		if g.named[name] == nil {
			return fmt.Errorf("dependency '%s' not defined", name)
		}
	}
	p := parser{graph: g}
	if task.Condition, err = p.parse(text); err != nil {
		return fmt.Errorf("has an invalid depends '%s': %w", text, err)
	}
	slices.Sort(p.tasks)
	for _, name := range slices.Compact(p.tasks) {
		other := g.named[name]
		other.Needed = true
		task.Needs = append(task.Needs, other)
	}
	return nil
}

// Tasks returns all tasks, each after those that it needs.
func (g *Graph) Tasks() []*Task { return g.tasks }

// Task returns the named task, or nil.
func (g *Graph) Task(name string) *Task { return g.named[name] }

// Targets returns the tasks in a space-separated list or, if it is empty, those that nothing depends on.
func (g *Graph) Targets(list string) ([]*Task, error) {
	var targets []*Task
	if list != "" {
		for name := range strings.SplitSeq(list, " ") {
			if g.named[name] == nil {
				return nil, fmt.Errorf("targets: target '%s' is not defined", name)
			}
			targets = append(targets, g.named[name])
		}
		return targets, nil
	}
	targets = slices.DeleteFunc(slices.Clone(g.tasks), func(t *Task) bool { return t.Needed })
	slices.SortFunc(targets, func(a, b *Task) int { return strings.Compare(a.Name, b.Name) })
	return targets, nil
}

// Order returns the targets and their ancestors, each after all that it needs.
func Order(targets []*Task) ([]*Task, error) {
	var order []*Task
	done := map[*Task]bool{} // false while a task's ancestors are being visited
	var visit func(*Task) error
	visit = func(task *Task) error {
		if finished, seen := done[task]; finished {
			return nil
		} else if seen {
			return fmt.Errorf("tasks.%s dependency cycle detected", task.Name)
		}
		done[task] = false
		for _, need := range task.Needs {
			if err := visit(need); err != nil {
				return err
			}
		}
		done[task], order = true, append(order, task)
		return nil
	}
	for _, target := range targets {
		if err := visit(target); err != nil {
			return nil, err
		}
	}
	return order, nil
}

// Follows reports whether the named task is an ancestor of t.
func (t *Task) Follows(name string) bool {
	seen := map[*Task]bool{}
	for queue := slices.Clone(t.Needs); len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; next.Name == name {
			return true
		} else if !seen[next] {
			seen[next], queue = true, append(queue, next.Needs...)
		}
	}
	return false
}
