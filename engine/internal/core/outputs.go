package core

import (
	"errors"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

var errFixedOutput = errors.New("only a template that creates a pod can give an output a value; use valueFrom")

// succeed finishes a steps or DAG node with the outputs that its template declares.
func (p *pass) succeed(f *frame) {
	var parameters api.Parameters
	for _, output := range f.template.Outputs.Parameters {
		value, err := p.outputValue(f, output.ValueFrom)
		if err != nil {
			p.fail(f, f.boundary, fmt.Errorf("output parameter %q: %w", output.Name, err))
			return
		}
		output.Value, output.ValueFrom, output.GlobalName = new(api.Text(value)), nil, f.scope.SubstituteIfPossible(output.GlobalName)
		parameters = append(parameters, output)
	}
	if parameters != nil {
		f.boundary.Outputs = &api.Outputs{Parameters: parameters}
		p.export(f.boundary.Outputs)
	}
	p.finish(f.boundary, api.Succeeded, "")
}

func (p *pass) outputValue(f *frame, from *api.ValueFrom) (string, error) {
	if from == nil {
		return "", errFixedOutput
	}
	read, source := p.readVariable, from.Parameter
	if from.Expression != "" {
		read, source = p.readExpression, from.Expression
	}
	value, err := read(f, source)
	if err != nil && from.Default != nil {
		return f.scope.Substitute(string(*from.Default))
	}
	return value, err
}

// readVariable takes one variable, with or without its braces. In braces it must be that of a step or task.
func (p *pass) readVariable(f *frame, text string) (string, error) {
	inner := strings.TrimSuffix(strings.TrimPrefix(text, "{{"), "}}")
	name := strings.TrimSpace(f.scope.Expand(inner))
	ref, isSibling := vars.ParseSibling(name)
	switch value, ok := p.outputScope(f).Lookup(name); {
	case ok && (isSibling || inner == text):
		return value, nil
	case isSibling && !strings.Contains(name, "{{"):
		return "", &vars.UnresolvedError{Sibling: ref}
	}
	return "", fmt.Errorf("valueFrom.parameter must be one variable of a step or task, not '%s'; use valueFrom.expression", text)
}

// readExpression prints a list or a map as Go does, and not as JSON, which takes toJson.
func (p *pass) readExpression(f *frame, text string) (string, error) {
	code, err := f.scope.Substitute(text)
	if err != nil {
		return "", err
	}
	value, err := p.outputScope(f).Eval(code)
	return fmt.Sprint(value), err
}

// outputScope has the template's inputs and its steps or tasks. Of the workflow's variables it has only the outputs.
func (p *pass) outputScope(f *frame) *vars.Scope {
	values := vars.Values{}
	if inputs := f.boundary.Inputs; inputs != nil {
		addParameters(values, "inputs", inputs.Parameters)
	}
	if outputs := p.wf.Status.Outputs; outputs != nil {
		addParameters(values, "workflow.outputs", outputs.Parameters)
	}
	return vars.New(values, p.evaluator).WithSiblingsOf(f.scope)
}
