package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Text is a string that may be written as any JSON value, such as 3 or true.
type Text string

// UnmarshalJSON takes a string's content, and the compact text of anything else.
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || string(data) == "null" {
		return json.Unmarshal(data, (*string)(t))
	}
	var compact bytes.Buffer
	err := json.Compact(&compact, data)
	*t = Text(compact.String())
	return err
}

// Parameter is a named value, or a description of where to find it.
type Parameter struct {
	Name        string     `json:"name"`
	Default     *Text      `json:"default,omitempty"`
	Value       *Text      `json:"value,omitempty"`
	ValueFrom   *ValueFrom `json:"valueFrom,omitempty"`
	GlobalName  string     `json:"globalName,omitempty"`
	Enum        []Text     `json:"enum,omitempty"`
	Description Text       `json:"description,omitempty"`
}

// Given returns an input with the source of its value: the argument, if there is one, or else its ConfigMap, its value or its default.
func (p Parameter) Given(argument *Parameter) Parameter {
	switch {
	case argument != nil && argument.Value != nil:
		p.Value, p.ValueFrom = argument.Value, nil
	case argument != nil:
		p.Value, p.ValueFrom = nil, argument.ValueFrom
	case p.IsFromConfigMap():
		p.Value = nil
	case p.Value == nil:
		p.Value = p.Default
	}
	return p
}

// IsFromConfigMap reports whether the parameter names a key of a ConfigMap.
func (p Parameter) IsFromConfigMap() bool {
	return p.ValueFrom != nil && p.ValueFrom.ConfigMapKeyRef != nil
}

// ValueFrom says where a parameter's value comes from.
type ValueFrom struct {
	Path            string                       `json:"path,omitempty"`
	JSONPath        string                       `json:"jsonPath,omitempty"`
	JQFilter        string                       `json:"jqFilter,omitempty"`
	Parameter       string                       `json:"parameter,omitempty"`
	Expression      string                       `json:"expression,omitempty"`
	Supplied        *struct{}                    `json:"supplied,omitempty"`
	ConfigMapKeyRef *corev1.ConfigMapKeySelector `json:"configMapKeyRef,omitempty"`
	Default         *Text                        `json:"default,omitempty"`
}

// Parameters is a list of parameters with distinct names.
type Parameters []Parameter

// Get returns the parameter with the given name, or nil.
func (ps Parameters) Get(name string) *Parameter {
	for i := range ps {
		if ps[i].Name == name {
			return &ps[i]
		}
	}
	return nil
}

// Arguments are what a caller passes to a template.
type Arguments struct {
	Parameters Parameters `json:"parameters,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
	Artifacts  Artifacts  `json:"artifacts,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
}

// Inputs are what a template takes.
type Inputs struct {
	Parameters Parameters `json:"parameters,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
	Artifacts  Artifacts  `json:"artifacts,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
}

// Outputs are what a template declares, or what a node produced.
type Outputs struct {
	Parameters Parameters `json:"parameters,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
	Artifacts  Artifacts  `json:"artifacts,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
	Result     *string    `json:"result,omitempty"`
	ExitCode   *string    `json:"exitCode,omitempty"`
}

// WithSuppliedDefaults returns a Suspend node's outputs with each one that nobody supplied set to its default.
func (o *Outputs) WithSuppliedDefaults() (*Outputs, error) {
	if o == nil {
		return nil, nil
	}
	filled := *o
	filled.Parameters = slices.Clone(o.Parameters)
	for i, p := range filled.Parameters {
		if p.Value != nil || p.ValueFrom == nil {
			continue
		}
		if p.ValueFrom.Default == nil {
			return nil, fmt.Errorf("raw output parameter '%s' has not been set and does not have a default value", p.Name)
		}
		filled.Parameters[i].Value, filled.Parameters[i].ValueFrom = p.ValueFrom.Default, nil
	}
	return &filled, nil
}
