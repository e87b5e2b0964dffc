package frame

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/artifacts"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// ResolveArguments replaces the tags in a step's arguments and in the name of its template.
// An argument that is just an output of a step that did not run is left out, so that the input's default applies.
func (f *Frame) ResolveArguments(step *api.Step, scope *vars.Scope) (*api.Step, error) {
	resolved := &api.Step{Template: step.Template, TemplateRef: step.TemplateRef}
	resolved, err := vars.SubstituteIn(scope, resolved)
	if err != nil {
		return nil, err
	}
	resolved.Name, resolved.Inline = step.Name, step.Inline
	for _, argument := range step.Arguments.Parameters {
		value, err := vars.SubstituteIn(scope, argument)
		if err == nil {
			err = checkOwnName(argument, scope)
		}
		if err == nil {
			resolved.Arguments.Parameters = append(resolved.Arguments.Parameters, value)
		} else if !f.fallsBackToDefault(resolved, argument, err) {
			return nil, err
		}
	}
	if resolved.Arguments.Artifacts, err = artifacts.Resolve(step.Arguments.Artifacts, scope); err != nil {
		return nil, err
	}
	return resolved, nil
}

// checkOwnName keeps {{tasks.name}} in a template that a step called, and the reverse, from being left to the callee.
func checkOwnName(argument api.Parameter, scope *vars.Scope) error {
	for _, tag := range vars.Tags(vars.JSON(argument.Value)) {
		if _, ok := scope.Lookup(tag); !ok && slices.Contains([]string{"steps", "tasks"}, strings.TrimSuffix(tag, ".name")) {
			return fmt.Errorf("failed to resolve {{%s}}: no variable of that name exists here", tag)
		}
	}
	return nil
}

func (f *Frame) fallsBackToDefault(step *api.Step, argument api.Parameter, err error) bool {
	var unresolved *vars.UnresolvedError
	if !errors.As(err, &unresolved) || argument.Value == nil || f.siblingNode == nil {
		return false
	}
	text := string(*argument.Value)
	if !strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "{{=") || strings.Index(text, "}}") != len(text)-2 {
		return false
	}
	if producer := f.Tree.Named(f.siblingNode(unresolved.Name)); !producer.Finished() || producer.Phase.Completed() {
		return false
	}
	template, err := f.Templates.Resolve(f.Library, step)
	if err != nil {
		return false
	}
	input := template.Inputs.Parameters.Get(argument.Name)
	return input == nil || input.Default != nil || input.Value != nil || input.ValueFrom != nil
}
