package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// definition is the part of JSON Schema, draft 7, that is used here. Later drafts are not known to every editor.
type definition struct {
	Ref         string                 `json:"$ref,omitempty"`
	Description string                 `json:"description,omitempty"`
	Type        []string               `json:"type,omitempty"`
	Pattern     string                 `json:"pattern,omitempty"`
	Enum        []string               `json:"enum,omitempty"`
	Examples    []string               `json:"examples,omitempty"`
	Required    []string               `json:"required,omitempty"`
	Properties  map[string]*definition `json:"properties,omitempty"`
	// Additional is false or a *definition.
	Additional any           `json:"additionalProperties,omitempty"`
	Items      *definition   `json:"items,omitempty"`
	AllOf      []*definition `json:"allOf,omitempty"`
	If         *definition   `json:"if,omitempty"`
	Then       *definition   `json:"then,omitempty"`
}

// schemas returns the JSON Schemas of scenario and target files, by their paths from docs/. root is the repository's.
func (c catalogue) schemas(root string) (map[string]string, error) {
	source, err := readSource(root)
	if err != nil {
		return nil, err
	}
	scenarios, targets := newSchemaWriter(source), newSchemaWriter(source)
	ofScenarios, scenarioErr := scenarios.write(scenarios.scenarioFile(c.Areas.IDs()))
	ofTargets, targetErr := targets.write(targets.document(reflect.TypeFor[target.Target](), target.APIVersion, target.Kind))
	return map[string]string{"schemas/scenario.json": ofScenarios, "schemas/target.json": ofTargets}, errors.Join(scenarioErr, targetErr)
}

type schemaWriter struct {
	source
	definitions map[string]*definition
	defined     map[string]reflect.Type
	clash       error
}

func newSchemaWriter(s source) *schemaWriter {
	return &schemaWriter{source: s, defined: map[string]reflect.Type{}, definitions: map[string]*definition{
		// The readers take a number in quotes, and text without them.
		"text":    {Type: []string{"string", "number", "boolean", "null"}},
		"integer": {Type: []string{"integer", "string", "null"}, Pattern: `^\s*[+-]?\d+\s*$`},
		"boolean": {Type: []string{"boolean", "string", "null"}, Pattern: `^([Yy](es)?|YES|[Nn]o?|NO|[Oo](n|ff)|ON|OFF|[Tt]rue|TRUE|[Ff]alse|FALSE)$`},
	}}
}

// scenarioFile describes any one document of the file, as an editor applies the schema to each, and lets `kind` decide.
func (w *schemaWriter) scenarioFile(ruleIDs []string) *definition {
	head := w.document(reflect.TypeFor[scenario.Scenario](), scenario.APIVersion, scenario.Kind)
	own := w.definitions["scenario.Scenario"]
	own.Required, own.Properties["rules"].Items = append(own.Required, "title", "expect"), &definition{Enum: ruleIDs}
	file := &definition{Type: []string{"object", "null"}, Required: []string{"apiVersion", "kind"}}
	kinds, shapes := []string{scenario.Kind}, schema.WorkflowKinds()
	byKind := map[string]*definition{scenario.Kind: head}
	for _, kind := range slices.Sorted(maps.Keys(shapes)) {
		kinds, byKind[kind] = append(kinds, kind), w.of(shapes[kind])
	}
	for _, kind := range kinds {
		file.AllOf = append(file.AllOf, &definition{
			If:   &definition{Type: []string{"object"}, Required: []string{"kind"}, Properties: map[string]*definition{"kind": {Enum: []string{kind}}}},
			Then: byKind[kind],
		})
	}
	file.Properties = map[string]*definition{
		"apiVersion": {Type: []string{"string"}, Examples: []string{scenario.APIVersion, schema.WorkflowAPI}},
		"kind":       {Type: []string{"string"}, Examples: kinds},
	}
	return file
}

func (w *schemaWriter) document(t reflect.Type, apiVersion, kind string) *definition {
	described := schema.Of(t)
	reference := w.of(described)
	own := w.definitions[described.Name]
	own.Required = []string{"apiVersion", "kind"}
	own.Properties["apiVersion"], own.Properties["kind"] = &definition{Enum: []string{apiVersion}}, &definition{Enum: []string{kind}}
	return &definition{AllOf: []*definition{reference}}
}

func refer(name string) *definition { return &definition{Ref: "#/definitions/" + name} }

func (w *schemaWriter) of(s *schema.Shape) *definition {
	switch {
	case s.Form == schema.Any:
		return &definition{}
	case s.Form == schema.List:
		return &definition{Type: []string{"array", "null"}, Items: w.of(s.Element)}
	case s.Form == schema.Map:
		return &definition{Type: []string{"object", "null"}, Additional: w.of(s.Element)}
	case s.Form == schema.Object:
		return w.object(s)
	case s.Form == schema.Integer:
		return refer("integer")
	case s.Form == schema.Boolean:
		return refer("boolean")
	case s.Type != nil && w.constants[keyOf(s.Type)] != nil:
		return &definition{Enum: w.constants[keyOf(s.Type)]}
	}
	return refer("text")
}

func (w *schemaWriter) object(s *schema.Shape) *definition {
	if known, isDefined := w.defined[s.Name]; isDefined {
		if known != s.Type {
			w.clash = fmt.Errorf("two types are named %s", s.Name)
		}
		return refer(s.Name)
	}
	object := &definition{Type: []string{"object", "null"}, Properties: map[string]*definition{}, Additional: false}
	w.defined[s.Name], w.definitions[s.Name] = s.Type, object
	for name, field := range s.Fields {
		property := w.of(field.Shape)
		if field.Owner != nil {
			if description := cmp.Or(w.comments[keyOf(field.Owner)+"."+field.GoName], w.comments[keyOf(field.Type)]); description != "" {
				// Draft 7 ignores whatever stands beside a reference.
				if property.Ref != "" {
					property = &definition{AllOf: []*definition{property}}
				}
				property.Description = description
			}
		}
		object.Properties[name] = property
	}
	return refer(s.Name)
}

// write gives each definition a line, which keeps the file small and its changes readable.
func (w *schemaWriter) write(root *definition) (string, error) {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(w.definitions)) {
		encoded, err := json.Marshal(w.definitions[name])
		if err != nil {
			return "", err
		}
		lines = append(lines, fmt.Sprintf("%q:%s", name, encoded))
	}
	encoded, err := json.Marshal(root)
	const layout = `{"$schema":"http://json-schema.org/draft-07/schema#","$comment":"Written by make docs, from the Go types.",` + "\n%s,\n\"definitions\":{\n%s\n}}\n"
	return fmt.Sprintf(layout, strings.TrimSuffix(string(encoded[1:]), "}"), strings.Join(lines, ",\n")), errors.Join(err, w.clash)
}
