package validate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/depends"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// visible knows which variables exist inside one template.
type visible struct {
	*checker
	template *library.Template
	siblings map[string]sibling
}

// sibling is a step or task. Its template is nil if a variable names it.
type sibling struct {
	step     *api.Step
	template *library.Template
}

func (v *visible) steps() error {
	if v.template.Steps == nil {
		return nil
	}
	if err := v.declare("steps"); err != nil {
		return err
	}
	earlier := map[string]bool{}
	for i, group := range v.template.Steps {
		for j := range group {
			if err := v.references(&group[j], func(name string) bool { return earlier[name] }); err != nil {
				return fmt.Errorf("steps[%d].%s %w", i, group[j].Name, err)
			}
		}
		for _, step := range group {
			earlier[step.Name] = true
		}
	}
	return nil
}

func (v *visible) dag() error {
	dag := v.template.DAG
	if dag == nil {
		return nil
	}
	if err := dependencyStyle(dag.Tasks); err != nil {
		return err
	}
	if err := v.declare("tasks"); err != nil {
		return err
	}
	graph, err := depends.Build(dag)
	if err != nil {
		return err
	}
	for i := range dag.Tasks {
		task := &dag.Tasks[i]
		if err := v.references(&task.Step, graph.Task(task.Name).Follows); err != nil {
			return fmt.Errorf("tasks.%s %w", task.Name, err)
		}
	}
	if !isVariable(dag.Target) {
		_, err = graph.Targets(dag.Target)
	}
	return err
}

func dependencyStyle(tasks []api.Task) error {
	if len(tasks) == 0 {
		return errors.New("dag must have at least one task")
	}
	usesDepends := slices.ContainsFunc(tasks, func(t api.Task) bool { return t.Depends != "" })
	for _, task := range tasks {
		switch {
		case usesDepends && len(task.Dependencies) > 0:
			return errors.New("dag cannot use both 'depends' and 'dependencies' in the same DAG template")
		case usesDepends && task.ContinueOn != api.ContinueOn{}:
			return errors.New("dag cannot use 'continueOn' when using 'depends'. Instead use 'dep-task.Failed'/'dep-task.Errored'")
		}
	}
	return nil
}

// declare checks each step or task by itself, and records it.
func (v *visible) declare(kind string) error {
	calls := v.template.Calls()
	if err := names(kind, calls, func(s *api.Step) string { return s.Name }, fieldName); err != nil {
		return err
	}
	for _, step := range calls {
		template, err := v.step(step)
		if err != nil {
			return fmt.Errorf("%s.%s %w", kind, step.Name, err)
		}
		v.siblings[step.Name] = sibling{step: step, template: template}
	}
	return nil
}

func (v *visible) step(step *api.Step) (*library.Template, error) {
	if count(len(step.WithItems) > 0, step.WithParam != "", step.WithSequence != nil) > 1 {
		return nil, errors.New("only one of withItems, withParam, withSequence can be specified")
	}
	if s := step.WithSequence; s != nil && s.Count != "" && s.End != "" {
		return nil, errors.New("only one of count or end can be defined in withSequence")
	}
	if err := v.hooks(v.template.Scope, step.Hooks); err != nil {
		return nil, err
	}
	if step.OnExit != "" {
		if _, err := v.reach(v.template.Scope, &api.Step{Template: step.OnExit}); err != nil {
			return nil, fmt.Errorf("onExit %w", err)
		}
	}
	return v.call(v.template.Scope, step)
}

// references checks the tags of a step. Its hooks, which start later, may refer to any sibling.
func (v *visible) references(step *api.Step, precedes func(name string) bool) error {
	if step.Inline != nil {
		v.enclosing[v.siblings[step.Name].template] = func(tag string) bool { return v.knows(tag, precedes, step.Loops()) }
	}
	own := *step
	own.Inline, own.Hooks = nil, nil
	if err := resolves(v, own, precedes, step.Loops()); err != nil {
		return err
	}
	return resolves(v, step.Hooks, func(string) bool { return true }, step.Loops())
}

func resolves[T any](v *visible, value T, precedes func(name string) bool, looping bool) error {
	for _, tag := range vars.Tags(vars.JSON(value)) {
		if !v.knows(tag, precedes, looping) {
			return fmt.Errorf("failed to resolve {{%s}}", tag)
		}
	}
	return nil
}

func (v *visible) knows(tag string, precedes func(name string) bool, looping bool) bool {
	if outer := v.enclosing[v.template]; outer != nil && outer(tag) {
		return true
	}
	switch root, rest, _ := strings.Cut(tag, "."); root {
	case "item":
		return looping
	case "inputs", "outputs":
		return rest == "" || v.ownParameter(root, rest)
	case "workflow":
		return rest == "" || v.global(rest)
	case "steps", "tasks":
		ref, _ := vars.ParseSibling(tag)
		return rest == "" || rest == "name" || v.provides(ref) && precedes(ref.Name)
	}
	return true
}

func (v *visible) ownParameter(root, rest string) bool {
	name, ok := strings.CutPrefix(rest, "parameters.")
	if root == "inputs" {
		return rest == "parameters" || ok && v.template.Inputs.Parameters.Get(name) != nil
	}
	name, isPath := strings.CutSuffix(name, ".path")
	return ok && isPath && v.template.Outputs.Parameters.Get(name) != nil
}

func (v *visible) global(rest string) bool {
	_, known := v.globals.Lookup("workflow." + rest)
	field, _, _ := strings.Cut(rest, ".")
	return known || slices.Contains([]string{"outputs", "labels", "annotations", "failures", "scheduledTime"}, field)
}

func (v *visible) provides(ref vars.Sibling) bool {
	s, ok := v.siblings[ref.Name]
	if !ok || (ref.Kind == "tasks") != (v.template.DAG != nil) {
		return false
	}
	if name, isParameter := strings.CutPrefix(ref.Field, "outputs.parameters."); isParameter {
		return s.template == nil || s.template.Outputs.Parameters.Get(name) != nil
	}
	switch ref.Field {
	case "outputs.parameters":
		return s.step.Loops()
	case "outputs.result", "exitCode":
		return s.template == nil || s.template.NodeType() == api.NodePod
	}
	return slices.Contains([]string{"id", "ip", "status", "startedAt", "finishedAt", "hostNodeName"}, ref.Field)
}
