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

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
)

// schemas returns the JSON Schemas of scenario and target files, by their paths from docs/. root is the repository's.
func (c catalogue) schemas(root string) (map[string]string, error) {
	source, err := readSource(root)
	if err != nil {
		return nil, err
	}
	scenarios, targets := schemaWriter{source, schema.WorkflowDefinitions()}, schemaWriter{source, schema.NewDefinitions()}
	ofScenarios, scenarioErr := scenarios.write(scenarios.scenarioFile(c.Areas.IDs()))
	ofTargets, targetErr := targets.write(targets.document(reflect.TypeFor[target.Target](), target.APIVersion, target.Kind))
	return map[string]string{"schemas/scenario.json": ofScenarios, "schemas/target.json": ofTargets}, errors.Join(scenarioErr, targetErr)
}

// schemaWriter writes draft 7, as later ones are not known to every editor.
type schemaWriter struct {
	source
	definitions schema.Definitions
}

func oneOf(values ...string) schema.JSON { return schema.JSON{"enum": values} }

// scenarioFile describes any one document of the file, as an editor applies the schema to each, and lets `kind` decide.
func (w schemaWriter) scenarioFile(ruleIDs []string) schema.JSON {
	head := reflect.TypeFor[scenario.Scenario]()
	kinds := append([]string{scenario.Kind}, slices.Sorted(maps.Keys(schema.WorkflowKinds))...)
	var cases []schema.JSON
	for _, kind := range kinds {
		then := schema.Ref(schema.WorkflowKinds[kind])
		if kind == scenario.Kind {
			then = w.document(head, scenario.APIVersion, kind, "title", "expect")
		}
		cases = append(cases, schema.JSON{"if": schema.JSON{"type": "object", "required": []string{"kind"}, "properties": schema.JSON{"kind": oneOf(kind)}}, "then": then})
	}
	w.definitions.Properties(schema.NameOf(head))["rules"].(schema.JSON)["items"] = oneOf(ruleIDs...)
	return schema.JSON{"type": []string{"object", "null"}, "required": []string{"apiVersion", "kind"}, "allOf": cases, "properties": schema.JSON{
		"apiVersion": schema.JSON{"type": "string", "examples": []string{scenario.APIVersion, schema.WorkflowAPI}},
		"kind":       schema.JSON{"type": "string", "examples": kinds},
	}}
}

func (w schemaWriter) document(t reflect.Type, apiVersion, kind string, required ...string) schema.JSON {
	reference := w.definitions.Add(t)
	w.describe(t)
	w.definitions[schema.NameOf(t)].(schema.JSON)["required"] = append([]string{"apiVersion", "kind"}, required...)
	maps.Copy(w.definitions.Properties(schema.NameOf(t)), schema.JSON{"apiVersion": oneOf(apiVersion), "kind": oneOf(kind)})
	return schema.JSON{"allOf": []any{reference}}
}

// describe gives the fields of the structs in a type their comments, and the values of their constants.
func (w schemaWriter) describe(t reflect.Type) {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		w.describe(t.Elem())
	}
	if w.definitions[schema.NameOf(t)] == nil {
		return
	}
	for name, field := range format.FieldsOf(t) {
		w.describe(field.Type)
		property, owner := w.definitions.Add(field.Type), t
		if values := w.constants[keyOf(field.Type)]; values != nil {
			property = oneOf(values...)
		}
		if len(field.Index) > 1 {
			owner = t.FieldByIndex(field.Index[:len(field.Index)-1]).Type
		}
		held := field.Type
		if held.Kind() == reflect.Pointer {
			held = held.Elem()
		}
		if description := cmp.Or(w.comments[keyOf(owner)+"."+field.Name], w.comments[keyOf(held)]); description != "" {
			// Draft 7 ignores whatever stands beside a reference.
			if property["$ref"] != nil {
				property = schema.JSON{"allOf": []any{property}}
			}
			property["description"] = description
		}
		w.definitions.Properties(schema.NameOf(t))[name] = property
	}
}

// write gives each definition a line, which keeps the file small and its changes readable.
func (w schemaWriter) write(root schema.JSON) (string, error) {
	// An editor can say at once what the readers would: they take a number or a truth value in quotes, and no other text.
	w.definitions[schema.Integer] = schema.JSON{"type": []string{"integer", "string", "null"}, "pattern": `^\s*[+-]?\d+\s*$`}
	w.definitions[schema.Boolean] = schema.JSON{"type": []string{"boolean", "string", "null"}, "pattern": `^([Yy](es)?|YES|[Nn]o?|NO|[Oo](n|ff)|ON|OFF|[Tt]rue|TRUE|[Ff]alse|FALSE)$`}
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
	return fmt.Sprintf(layout, strings.TrimSuffix(strings.TrimPrefix(string(encoded), "{"), "}"), strings.Join(lines, ",\n")), err
}
