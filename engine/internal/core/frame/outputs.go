package frame

import (
	"errors"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/artifacts"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/params"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// ErrFixedOutput refuses an output with a value in a template that has no pod.
var ErrFixedOutput = errors.New("only a template that creates a pod can give an output a value; use valueFrom")

const outputErrorPrefix = "output parameter"

// FailedInOutputs reports whether a node is a steps or DAG template that ran well, but whose outputs could not be computed.
func FailedInOutputs(node *api.Node) bool {
	return (node.Type == api.NodeSteps || node.Type == api.NodeDAG) && node.Phase == api.Error && strings.HasPrefix(node.Message, outputErrorPrefix)
}

// Succeed finishes the frame's node with the outputs that its template declares.
func (f *Frame) Succeed() {
	var parameters api.Parameters
	for _, output := range f.Template.Outputs.Parameters {
		value, err := f.outputValue(output.ValueFrom)
		if err != nil {
			f.Fail(f.Boundary, fmt.Errorf("%s %q: %w", outputErrorPrefix, output.Name, err), decision.InOutputs, decision.HasDaemon.If(f.Tree.HasDaemon(f.Boundary)))
			return
		}
		output.Value, output.ValueFrom, output.GlobalName = new(api.Text(value)), nil, f.Scope.SubstituteIfPossible(output.GlobalName)
		parameters = append(parameters, output)
	}
	files, err := artifacts.Resolve(f.Template.Outputs.Artifacts, f.Scope)
	if err != nil {
		f.Fail(f.Boundary, fmt.Errorf("output %w", err), decision.InOutputs)
		return
	}
	f.reportGlobalArtifacts(files)
	if parameters != nil || files != nil {
		f.Boundary.Outputs = &api.Outputs{Parameters: parameters, Artifacts: files}
		f.Globals.Export(f.Boundary.Outputs)
	}
	if f.Caches.Keep(f.Boundary) {
		f.Tree.Finish(f.Boundary, api.Succeeded, "")
	}
}

func (f *Frame) outputValue(from *api.ValueFrom) (string, error) {
	if from == nil {
		return "", ErrFixedOutput
	}
	read, source := f.readVariable, from.Parameter
	if from.Expression != "" {
		read, source = f.readExpression, from.Expression
	}
	value, err := read(source)
	if err != nil && from.Default != nil {
		return f.Scope.Substitute(string(*from.Default))
	}
	return value, err
}

// readVariable takes one variable, with or without its braces. In braces it must be that of a step or task.
func (f *Frame) readVariable(text string) (string, error) {
	inner := strings.TrimSuffix(strings.TrimPrefix(text, "{{"), "}}")
	name := strings.TrimSpace(f.Scope.Expand(inner))
	ref, isSibling := vars.ParseSibling(name)
	switch value, ok := f.outputScope().Lookup(name); {
	case ok && (isSibling || inner == text):
		return value, nil
	case isSibling && !strings.Contains(name, "{{"):
		return "", &vars.UnresolvedError{Sibling: ref}
	}
	return "", fmt.Errorf("valueFrom.parameter must be one variable of a step or task, not '%s'; use valueFrom.expression", text)
}

// readExpression prints a list or a map as Go does, and not as JSON, which takes toJson.
func (f *Frame) readExpression(text string) (string, error) {
	code, err := f.Scope.Substitute(text)
	if err != nil {
		return "", err
	}
	value, err := f.outputScope().Eval(code)
	return fmt.Sprint(value), err
}

// outputScope has the template's inputs and its steps or tasks. Of the workflow's variables it has only the outputs.
func (f *Frame) outputScope() *vars.Scope {
	values := vars.Values{}
	if inputs := f.Boundary.Inputs; inputs != nil {
		params.Add(values, "inputs", inputs.Parameters)
	}
	f.Globals.AddOutputs(values)
	return vars.New(values, f.Evaluator).WithSiblingsOf(f.Scope)
}
