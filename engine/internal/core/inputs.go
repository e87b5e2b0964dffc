package core

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// bind gives each input its value: the argument's, else its own, else its default.
func (p *pass) bind(inv *invocation) (*api.Inputs, error) {
	if len(inv.body.Inputs.Parameters) == 0 {
		return nil, nil
	}
	others := vars.Values{}
	scope := p.scopeOf(inv).With(others)
	bound := slices.Clone(inv.body.Inputs.Parameters)
	for _, i := range bindingOrder(bound, inv.step.Arguments) {
		input := &bound[i]
		argument := inv.step.Arguments.Parameters.Get(input.Name)
		*input = input.Given(argument)
		value, err := p.valueOf(*input, scope)
		if err == nil && argument == nil {
			value, err = scope.Substitute(value)
		} else { // an argument may be another step's output, which is data
			value = scope.SubstituteIfPossible(value)
		}
		if err != nil {
			return nil, fmt.Errorf("inputs.parameters.%s %w", input.Name, err)
		}
		input.Value, others["inputs.parameters."+input.Name] = new(api.Text(value)), value
	}
	return &api.Inputs{Parameters: bound}, nil
}

// bindingOrder returns the indices of the inputs, each after those that its value refers to.
func bindingOrder(inputs api.Parameters, arguments api.Arguments) []int {
	var order []int
	seen := make([]bool, len(inputs))
	var visit func(i int)
	visit = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		if value := inputs[i].Given(arguments.Parameters.Get(inputs[i].Name)).Value; value != nil && strings.Contains(string(*value), "{{") {
			for j, other := range inputs {
				if vars.Mentions(string(*value), "inputs", other.Name) {
					visit(j)
				}
			}
		}
		order = append(order, i)
	}
	for i := range inputs {
		visit(i)
	}
	return order
}

// valueOf returns a parameter's value, from a ConfigMap if need be.
func (p *pass) valueOf(parameter api.Parameter, scope *vars.Scope) (string, error) {
	if parameter.Value != nil {
		return string(*parameter.Value), nil
	}
	if !parameter.IsFromConfigMap() {
		return "", errors.New("was not supplied")
	}
	value, err := p.configMapValue(parameter.ValueFrom.ConfigMapKeyRef, scope)
	if fallback := parameter.ValueFrom.Default; err != nil && fallback != nil {
		return string(*fallback), nil
	}
	return value, err
}

func (p *pass) configMapValue(ref *corev1.ConfigMapKeySelector, scope *vars.Scope) (string, error) {
	name, key := scope.SubstituteIfPossible(ref.Name), scope.SubstituteIfPossible(ref.Key)
	configMap := p.configMap(p.wf.Namespace, name)
	if configMap == nil || configMap.Labels[api.LabelConfigMapType] != "Parameter" {
		return "", fmt.Errorf("needs ConfigMap '%s' with the label %s: Parameter, which does not exist", name, api.LabelConfigMapType)
	}
	value, ok := configMap.Data[key]
	if !ok {
		return "", fmt.Errorf("needs the key '%s', which ConfigMap '%s' does not have", key, name)
	}
	return value, nil
}

// scopeOf returns the variables of a template's body.
func (p *pass) scopeOf(inv *invocation) *vars.Scope {
	values := vars.Values{"node.name": inv.name, "inputs.parameters": "null"}
	if inv.template != nil && !inv.flag.Hooked {
		values[siblingKind(inv.template)+".name"] = inv.step.Name
	} else { // the entrypoint and the hooks are called as by a step without a name
		values["steps.name"] = ""
	}
	maps.Copy(values, inv.attempt)
	if inv.body.NodeType() == api.NodePod && inv.retryStrategy(p.spec) == nil {
		node := cmp.Or(inv.node, &api.Node{Name: inv.name, TemplateName: inv.step.Template, TemplateRef: inv.step.TemplateRef})
		values["pod.name"] = api.PodName(p.wf, node)
	}
	if inv.inputs != nil {
		addParameters(values, "inputs", inv.inputs.Parameters)
		values["inputs.parameters"] = vars.EscapedJSON(inv.inputs.Parameters)
	}
	scope := cmp.Or(inv.enclosing, p.globalScope()).With(values)
	for _, output := range inv.body.Outputs.Parameters {
		if output.ValueFrom != nil && output.ValueFrom.Path != "" {
			values["outputs.parameters."+output.Name+".path"] = scope.SubstituteIfPossible(output.ValueFrom.Path)
		}
	}
	return scope
}

// resolveArguments replaces the tags in a step's arguments and in the name of its template.
// An argument that is just an output of a step that did not run is left out, so that the input's default applies.
func (p *pass) resolveArguments(f *frame, step *api.Step, scope *vars.Scope) (*api.Step, error) {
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
		} else if !p.fallsBackToDefault(f, resolved, argument, err) {
			return nil, err
		}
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

func (p *pass) fallsBackToDefault(f *frame, step *api.Step, argument api.Parameter, err error) bool {
	var unresolved *vars.UnresolvedError
	if !errors.As(err, &unresolved) || argument.Value == nil || f.siblingNode == nil {
		return false
	}
	text := string(*argument.Value)
	if !strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "{{=") || strings.Index(text, "}}") != len(text)-2 {
		return false
	}
	if producer := p.node(f.siblingNode(unresolved.Name)); !finished(producer) || producer.Phase.Completed() {
		return false
	}
	template, err := p.templates.Resolve(f.library, step)
	if err != nil {
		return false
	}
	input := template.Inputs.Parameters.Get(argument.Name)
	return input == nil || input.Default != nil || input.Value != nil || input.ValueFrom != nil
}
