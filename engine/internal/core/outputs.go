package core

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

func siblingKind(template *api.Template) string {
	if template.DAG != nil {
		return "tasks"
	}
	return "steps"
}

// exposeSiblings lets the frame's steps refer to each other. locate returns a step and its node's name.
func (p *pass) exposeSiblings(f *frame, locate func(name string) (*api.Step, string)) {
	settled := map[string]vars.Values{}
	f.siblingNode = func(name string) string {
		_, nodeName := locate(name)
		return nodeName
	}
	f.scope = f.scope.WithSiblings(siblingKind(f.template), func(name string) vars.Values {
		step, nodeName := locate(name)
		if step == nil || settled[name] != nil {
			return settled[name]
		}
		node := p.node(nodeName)
		if node == nil && step.Loops() && f.template.Steps != nil { // its instances hang directly under the group
			node = p.node(strings.TrimSuffix(nodeName, "."+name))
		}
		if node == nil {
			return nil
		}
		values := p.describe(f, step, node)
		if finished(node) {
			settled[name] = values
		}
		return values
	})
}

// describe returns the variables that stand for a step's node.
func (p *pass) describe(f *frame, step *api.Step, node *api.Node) vars.Values {
	prefix := siblingKind(f.template) + "." + step.Name
	values := vars.Values{prefix + ".status": string(node.Outcome())}
	switch node.Type {
	case api.NodeStepGroup, api.NodeTaskGroup:
		p.aggregate(values, prefix, p.instancesOf(step, node), p.declaredOutputs(f, step))
	case api.NodeSkipped:
		if step.Loops() {
			p.aggregate(values, prefix, nil, p.declaredOutputs(f, step))
		}
		for _, output := range p.declaredOutputs(f, step) {
			if output.ValueFrom != nil && output.ValueFrom.Default != nil {
				values[prefix+".outputs.parameters."+output.Name] = string(*output.ValueFrom.Default)
			}
		}
	case api.NodeRetry:
		if attempts := p.members(node); len(attempts) > 0 {
			node = attempts[len(attempts)-1]
		}
	}
	describeNode(values, prefix, node)
	return values
}

func describeNode(values vars.Values, prefix string, node *api.Node) {
	values[prefix+".id"] = node.ID
	values[prefix+".ip"] = node.PodIP
	values[prefix+".hostNodeName"] = node.HostNodeName
	values[prefix+".startedAt"] = node.StartedAt.UTC().Format(time.RFC3339)
	if !node.FinishedAt.IsZero() {
		values[prefix+".finishedAt"] = node.FinishedAt.UTC().Format(time.RFC3339)
	}
	if node.Outputs == nil {
		return
	}
	addParameters(values, prefix+".outputs", node.Outputs.Parameters)
	if node.Outputs.Result != nil {
		values[prefix+".outputs.result"] = *node.Outputs.Result
	}
	if node.Outputs.ExitCode != nil {
		values[prefix+".exitCode"] = *node.Outputs.ExitCode
	}
}

func (p *pass) declaredOutputs(f *frame, step *api.Step) api.Parameters {
	template, err := p.templates.Resolve(f.library, step)
	if err != nil { // a variable names the template, so nothing is declared
		return nil
	}
	return template.Outputs.Parameters
}

// instancesOf returns the instances of a looped step in its group, in the order of their items.
func (p *pass) instancesOf(step *api.Step, group *api.Node) []*api.Node {
	prefix := group.Name + "("
	if group.Type == api.NodeStepGroup {
		prefix = group.Name + "." + step.Name + "("
	}
	index := func(node *api.Node) int {
		digits, _, _ := strings.Cut(strings.TrimPrefix(node.Name, prefix), ":")
		i, _ := strconv.Atoi(digits) // the engine wrote these digits
		return i
	}
	instances := slices.DeleteFunc(p.members(group), func(n *api.Node) bool { return !strings.HasPrefix(n.Name, prefix) })
	slices.SortFunc(instances, func(a, b *api.Node) int { return index(a) - index(b) })
	return instances
}

// aggregate gives a loop's outputs as JSON lists over the instances that succeeded.
func (p *pass) aggregate(values vars.Values, prefix string, instances []*api.Node, declared api.Parameters) {
	results, all, byName := []json.RawMessage{}, []map[string]string{}, map[string][]string{}
	for _, output := range declared {
		byName[output.Name] = []string{}
	}
	for _, node := range instances {
		if node.Outcome() != api.Succeeded || node.Outputs == nil {
			continue
		}
		if result := node.Outputs.Result; result != nil && json.Valid([]byte(*result)) {
			results = append(results, json.RawMessage(*result))
		} else if result != nil {
			results = append(results, json.RawMessage(vars.JSON(*result)))
		}
		own := map[string]string{}
		for _, output := range node.Outputs.Parameters {
			if output.Value != nil {
				own[output.Name] = string(*output.Value)
				byName[output.Name] = append(byName[output.Name], own[output.Name])
			}
		}
		if len(own) > 0 {
			all = append(all, own)
		}
	}
	values[prefix+".outputs.result"], values[prefix+".outputs.parameters"] = vars.JSON(results), vars.JSON(all)
	for name, list := range byName {
		values[prefix+".outputs.parameters."+name] = jsonList(list)
	}
}

// jsonList nests the values if all are JSON objects or arrays, and otherwise lists them as strings.
func jsonList(values []string) string {
	nested := []json.RawMessage{}
	for _, value := range values {
		if strings.IndexAny(strings.TrimSpace(value), "[{") != 0 || !json.Valid([]byte(value)) {
			return vars.JSON(values)
		}
		nested = append(nested, json.RawMessage(value))
	}
	return vars.JSON(nested)
}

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

// usesResult reports whether the frame's template refers to the standard output of the named step.
func (p *pass) usesResult(f *frame, step string) bool {
	if f.template == nil {
		return false
	}
	if p.resultUsers[f.template] == nil {
		used := map[string]bool{}
		for _, ref := range vars.Siblings(vars.JSON(f.template)) {
			used[ref.Name] = used[ref.Name] || ref.Field == "outputs.result"
		}
		p.resultUsers[f.template] = used
	}
	name, _, _ := strings.Cut(step, "(")
	return p.resultUsers[f.template][name]
}
