package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

//go:embed common.yaml table
var files embed.FS

// object is part of a manifest. It has no type, since a probe may be malformed on purpose.
type object = map[string]any

// row is one entry of a file in table. At most one of its first five fields gives the entrypoint, which is named main.
type row struct {
	Main  object
	Steps []any
	Tasks []any
	// Say is the argument of a single step. In any step, task or hook, `say: TEXT` stands for such a call.
	Say string
	// Echo is what a single step's pod writes to its output.
	Echo string

	// Unused is a template that nothing calls, and More are others.
	Unused object
	More   []object
	// Parameters are the workflow's arguments, and Spec its other fields.
	Parameters, Spec, Metadata object
	AllowUnknown               []string
}

// common is what the rows share.
type common struct{ Templates, Objects []object }

// probe is a row as a scenario that only waits for its workflow to end.
type probe struct {
	id       string
	scenario []byte
}

func load() ([]probe, error) {
	var shared common
	if err := decode("common.yaml", &shared); err != nil {
		return nil, err
	}
	names, err := fs.Glob(files, "table/*.yaml")
	if err != nil {
		return nil, err
	}
	var probes []probe
	for _, name := range names {
		var rows map[string]row
		if err := decode(name, &rows); err != nil {
			return nil, err
		}
		for _, key := range slices.Sorted(maps.Keys(rows)) {
			id := strings.TrimSuffix(path.Base(name), ".yaml") + "/" + key
			text, err := rows[key].scenario(id, shared)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", id, err)
			}
			probes = append(probes, probe{id, text})
		}
	}
	return probes, nil
}

func decode(name string, into any) error {
	text, err := files.ReadFile(name)
	if err == nil {
		err = yaml.UnmarshalStrict(text, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (r row) scenario(id string, shared common) ([]byte, error) {
	spec, templates := r.spec(), r.templates()
	for _, part := range append(templates, spec) {
		expandSay(part)
	}
	written, err := json.Marshal([]any{spec, templates})
	if err != nil {
		return nil, err
	}
	isNamed := func(name any) bool { return bytes.Contains(written, fmt.Appendf(nil, "%q", name)) }
	for _, template := range shared.Templates {
		if isNamed(template["name"]) && !slices.ContainsFunc(templates, func(own object) bool { return own["name"] == template["name"] }) {
			templates = append(templates, template)
		}
	}
	spec["templates"] = templates
	documents := []object{{
		"apiVersion": "wfconform/v1", "kind": "Scenario", "title": id, "allowUnknown": r.AllowUnknown,
		"expect": object{"holds": []string{`workflow.status.phase in ["Succeeded", "Failed", "Error"]`}},
	}}
	for _, other := range shared.Objects {
		if metadata, _ := other["metadata"].(object); isNamed(metadata["name"]) {
			documents = append(documents, other)
		}
	}
	return encode(append(documents, object{"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "metadata": r.Metadata, "spec": spec}))
}

func encode(documents []object) ([]byte, error) {
	var all []byte
	for _, document := range documents {
		text, err := yaml.Marshal(document)
		if err != nil {
			return nil, err
		}
		all = append(append(all, "---\n"...), text...)
	}
	return all, nil
}

func (r row) spec() object {
	spec := object{"entrypoint": "main"}
	var parameters []object
	for _, name := range slices.Sorted(maps.Keys(r.Parameters)) {
		parameters = append(parameters, object{"name": name, "value": r.Parameters[name]})
	}
	if parameters != nil {
		spec["arguments"] = object{"parameters": parameters}
	}
	maps.Copy(spec, r.Spec)
	return spec
}

func (r row) templates() []object {
	templates := r.More
	add := func(name string, template object) {
		template["name"], templates = name, append(templates, template)
	}
	switch {
	case r.Main != nil:
		add("main", r.Main)
	case r.Steps != nil:
		add("main", object{"steps": r.Steps})
	case r.Tasks != nil:
		add("main", object{"dag": object{"tasks": r.Tasks}})
	case r.Say != "":
		add("main", object{"steps": []any{[]any{object{"name": "a", "say": r.Say}}}})
	case r.Echo != "":
		add("main", object{"steps": []any{[]any{object{"name": "a", "template": "echo"}}}})
		add("echo", object{
			"container": object{"image": "busybox", "command": []string{"sh", "-c", "echo '" + r.Echo + "' > /tmp/text"}},
			"outputs":   object{"parameters": []object{{"name": shown, "valueFrom": object{"path": "/tmp/text"}}}},
		})
	case r.Unused != nil:
		add("main", object{"suspend": object{"duration": "0"}})
	}
	if r.Unused != nil {
		add("unused", r.Unused)
	}
	return templates
}

func expandSay(value any) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			expandSay(element)
		}
	case object:
		for _, field := range value {
			expandSay(field)
		}
		if text, ok := value["say"]; ok {
			value["template"], value["arguments"] = "say", object{"parameters": []object{{"name": shown, "value": text}}}
			delete(value, "say")
		}
	}
}
