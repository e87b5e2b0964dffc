package core

import (
	"fmt"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// succeed finishes a steps or DAG node with the outputs that its template declares.
func (p *pass) succeed(f *frame) {
	var parameters api.Parameters
	for _, output := range f.template.Outputs.Parameters {
		value, err := outputValue(output, f.scope)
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

func outputValue(output api.Parameter, scope *vars.Scope) (string, error) {
	from := output.ValueFrom
	if from == nil {
		from = &api.ValueFrom{}
	}
	text := from.Parameter + from.Expression
	if output.Value != nil {
		text = string(*output.Value)
	}
	value, err := scope.Substitute(text)
	if err == nil && from.Expression != "" {
		value, err = scope.EvalText(value)
	}
	if err != nil && from.Default != nil {
		return scope.Substitute(string(*from.Default))
	}
	return value, err
}
