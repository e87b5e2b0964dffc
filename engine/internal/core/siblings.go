package core

import (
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
	if node.PodIP != "" {
		values[prefix+".ip"] = node.PodIP
	}
	if node.HostNodeName != "" {
		values[prefix+".hostNodeName"] = node.HostNodeName
	}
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
