// Package params gives values to the inputs of templates, and to the workflow's own variables.
package params

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// ConfigMaps finds one in the workflow's namespace, or returns nil.
type ConfigMaps func(name string) *corev1.ConfigMap

// Bind gives each input its value: the argument's, else its own, else its default.
func Bind(inputs api.Parameters, arguments api.Arguments, outer *vars.Scope, configMaps ConfigMaps) (*api.Inputs, error) {
	others := vars.Values{}
	scope := outer.With(others)
	bound := slices.Clone(inputs)
	for _, i := range bindingOrder(bound, arguments) {
		input := &bound[i]
		argument := arguments.Parameters.Get(input.Name)
		*input = input.Given(argument)
		value, err := configMaps.valueOf(*input, scope)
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
func (find ConfigMaps) valueOf(parameter api.Parameter, scope *vars.Scope) (string, error) {
	if parameter.Value != nil {
		return string(*parameter.Value), nil
	}
	if !parameter.IsFromConfigMap() {
		return "", errors.New("was not supplied")
	}
	value, err := find.keyOf(parameter.ValueFrom.ConfigMapKeyRef, scope)
	if fallback := parameter.ValueFrom.Default; err != nil && fallback != nil {
		return string(*fallback), nil
	}
	return value, err
}

func (find ConfigMaps) keyOf(ref *corev1.ConfigMapKeySelector, scope *vars.Scope) (string, error) {
	name, key := scope.SubstituteIfPossible(ref.Name), scope.SubstituteIfPossible(ref.Key)
	configMap := find(name)
	if configMap == nil || configMap.Labels[api.LabelConfigMapType] != "Parameter" {
		return "", fmt.Errorf("needs ConfigMap '%s' with the label %s: Parameter, which does not exist", name, api.LabelConfigMapType)
	}
	value, ok := configMap.Data[key]
	if !ok {
		return "", fmt.Errorf("needs the key '%s', which ConfigMap '%s' does not have", key, name)
	}
	return value, nil
}

// Add sets a variable, PREFIX.parameters.NAME, for each parameter that has a value.
func Add(values vars.Values, prefix string, parameters api.Parameters) {
	for _, parameter := range parameters {
		if parameter.Value != nil {
			values[prefix+".parameters."+parameter.Name] = string(*parameter.Value)
		}
	}
}
