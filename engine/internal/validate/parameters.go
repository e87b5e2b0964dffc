package validate

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

var parameterName = regexp.MustCompile(`^[-a-zA-Z0-9_]+$`)

func parameterNames(path string, parameters api.Parameters) error {
	return names(path+".parameters", parameters, func(p api.Parameter) string { return p.Name }, parameterName)
}

// Arguments checks that each argument has a name of its own and a value.
func Arguments(path string, arguments api.Arguments) error {
	if err := parameterNames(path, arguments.Parameters); err != nil {
		return err
	}
	for _, p := range arguments.Parameters {
		switch from := p.ValueFrom; {
		case p.Value == nil && from == nil:
			return fmt.Errorf("%[1]s.%[2]s.value or %[1]s.%[2]s.valueFrom is required", path, p.Name)
		case from != nil && (from.Path+from.JSONPath+from.JQFilter+from.Parameter+from.Expression != "" || from.ConfigMapKeyRef == nil && from.Supplied == nil):
			return fmt.Errorf("%s.%s.valueFrom takes configMapKeyRef or supplied, and beside them only default", path, p.Name)
		case p.Enum != nil && (p.Value == nil || !slices.Contains(p.Enum, *p.Value)):
			return fmt.Errorf("%[1]s.%[2]s.value should be present in %[1]s.%[2]s.enum list", path, p.Name)
		}
	}
	return artifactArguments(path, arguments.Artifacts)
}

// bind checks that each of a template's inputs gets a value, and adds those that are written in the spec to the scope.
func bind(t *api.Template, arguments api.Arguments, scope *vars.Scope) (*vars.Scope, error) {
	values := vars.Values{}
	for _, input := range t.Inputs.Parameters {
		switch source := input.Given(arguments.Parameters.Get(input.Name)); {
		case source.Value != nil:
			values["inputs.parameters."+input.Name] = scope.Expand(string(*source.Value))
		case !source.IsFromConfigMap():
			return nil, fmt.Errorf("templates.%s inputs.parameters.%s was not supplied", cmp.Or(t.Name, "inline"), input.Name)
		}
	}
	return scope.With(values), suppliesArtifacts(t, arguments.Artifacts)
}

func (v *visible) parameters(t *api.Template) error {
	for _, p := range t.Outputs.Parameters {
		if err := output(t, p); err != nil {
			return fmt.Errorf("outputs.parameters.%s %w", p.Name, err)
		}
		if global := v.known.SubstituteIfPossible(p.GlobalName); global != "" && !isVariable(global) && !parameterName.MatchString(global) {
			return fmt.Errorf("outputs.parameters.%s.globalName '%s' is invalid: it must match %s", p.Name, global, parameterName)
		}
	}
	return cmp.Or(parameterNames("inputs", t.Inputs.Parameters), parameterNames("outputs", t.Outputs.Parameters))
}

func output(t *api.Template, p api.Parameter) error {
	nodeType, from := t.NodeType(), p.ValueFrom
	switch {
	case from != nil && p.Value != nil:
		return errors.New("has both valueFrom and value specified, choose one")
	case p.Value != nil:
		return nil
	case from == nil:
		return errors.New("does not have valueFrom or value specified")
	case count(from.Path != "", from.JSONPath != "", from.JQFilter != "", from.Parameter != "", from.Expression != "", from.Supplied != nil) != 1:
		return errors.New("valueFrom needs exactly one of path, jsonPath, jqFilter, parameter, expression and supplied")
	case t.Resource != nil && from.JSONPath+from.JQFilter == "":
		return errors.New("valueFrom.jsonPath or jqFilter must be specified for resource templates")
	case nodeType == api.NodePod && !t.IsTask() && from.Path == "":
		return errors.New("valueFrom.path must be specified for container and script templates")
	case (nodeType == api.NodeSteps || nodeType == api.NodeDAG) && from.Parameter+from.Expression == "":
		return errors.New("valueFrom.parameter or expression must be specified for steps and dag templates")
	}
	return nil
}
