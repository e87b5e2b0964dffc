package validate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/depends"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

func (v *visible) dag(t *api.Template) error {
	if err := names("tasks", t.Calls(), func(s *api.Step) string { return s.Name }, fieldName); err != nil {
		return err
	}
	if err := dependencyStyle(t.DAG.Tasks); err != nil {
		return err
	}
	graph, err := depends.Build(t.DAG)
	if err != nil {
		return err
	}
	if _, err := graph.Targets(t.DAG.Target); err != nil {
		return err
	}
	for _, task := range graph.Tasks() {
		if err := v.declare(&task.Step); err != nil {
			return fmt.Errorf("tasks.%s %w", task.Name, err)
		}
		v.export(&task.Step)
	}
	// What a task does not depend on shows all but its status, unless it has hooks.
	isShown := func(ref vars.Sibling) bool { return ref.Field != "status" || graph.Task(ref.Name).Hooks != nil }
	for _, task := range graph.Tasks() {
		if err := v.task(task, isShown); err != nil {
			return fmt.Errorf("tasks.%s %w", task.Name, err)
		}
	}
	if err := resolves(v, t.Outputs, place{sees: isShown}); err != nil {
		return fmt.Errorf("outputs %w", err)
	}
	return nil
}

func (v *visible) task(task *depends.Task, isShown func(vars.Sibling) bool) error {
	for _, p := range task.Arguments.Parameters {
		if p.Value != nil && strings.HasPrefix(string(*p.Value), "{{tasks.name}}") {
			return fmt.Errorf("arguments.%s starts with {{tasks.name}}, where only a task that it depends on can stand", p.Name)
		}
	}
	follows := func(ref vars.Sibling) bool { return task.Follows(ref.Name) }
	return v.references(&task.Step, follows, func(ref vars.Sibling) bool { return isShown(ref) || follows(ref) })
}

func dependencyStyle(tasks []api.Task) error {
	if len(tasks) == 0 {
		return errors.New("dag must have at least one task")
	}
	usesDepends := slices.ContainsFunc(tasks, func(t api.Task) bool { return t.Depends != "" })
	for _, task := range tasks {
		switch hasDependencies := len(task.Dependencies) > 0; {
		case usesDepends && hasDependencies:
			return errors.New("dag cannot use both 'depends' and 'dependencies' in the same DAG template")
		case usesDepends && task.ContinueOn != nil:
			return errors.New("dag cannot use 'continueOn' when using 'depends'. Instead use 'dep-task.Failed'/'dep-task.Errored'")
		case (usesDepends || hasDependencies) && startsWithDigit(task.Name), slices.ContainsFunc(task.Dependencies, startsWithDigit):
			return fmt.Errorf("tasks.%s: a task whose name starts with a digit cannot have or be a dependency, or be in a DAG that uses 'depends'", task.Name)
		}
	}
	return nil
}

func startsWithDigit(name string) bool { return strings.IndexAny(name, "0123456789") == 0 }
