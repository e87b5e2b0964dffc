package standin

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The kinds that hold templates.
const (
	NamespacedTemplate = "WorkflowTemplate"
	ClusterTemplate    = "ClusterWorkflowTemplate"
)

func kindOf(reference Object) string {
	if reference["clusterScope"] == true {
		return ClusterTemplate
	}
	return NamespacedTemplate
}

// gather copies the templates that a spec refers to, at any depth.
func (b *Bundle) gather(spec Object) error {
	if reference := at(spec, "workflowTemplateRef"); reference != nil {
		holder := b.holder(kindOf(reference), text(reference["name"]))
		if b.base = at(holder, "spec"); b.base == nil {
			return fmt.Errorf("it runs the %s %s, which is not among the files given", kindOf(reference), reference["name"])
		}
	}
	missing := map[[2]string]Object{}
	follow := func(template, call Object) {
		reference := at(call, "templateRef")
		kind, name := kindOf(reference), text(reference["name"])
		switch {
		case name == "":
		case strings.Contains(name, "{{"):
			// Only the run knows which one is meant, but its name is written somewhere.
			all := encode([]any{spec, b.Others, b.given.Parameters})
			for _, other := range b.given.Holders(kind) {
				if strings.Contains(all, `"`+other+`"`) {
					b.holder(kind, other)
				}
			}
		case b.holder(kind, name) == nil:
			key := [2]string{kind, name}
			if missing[key] == nil {
				missing[key] = Object{}
			}
			makeUpTemplate(missing[key], text(reference["template"]), text(call["name"]), template)
		}
	}
	eachCall(spec, follow)
	for i := 0; i < len(b.Others); i++ {
		eachCall(at(b.Others[i], "spec"), follow)
	}
	for _, key := range slices.SortedFunc(maps.Keys(missing), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		b.Others = append(b.Others, Manifest(key[0], key[1], missing[key]))
		b.Gaps = append(b.Gaps, fmt.Sprintf("the %s %s is not among the files given, so one step stands in for each of its templates", key[0], key[1]))
	}
	return nil
}

// holder returns the bundle's copy of a template, or nil if it was not given.
func (b *Bundle) holder(kind, name string) Object {
	if i := slices.IndexFunc(b.Others, func(other Object) bool { return other["kind"] == kind && nameOf(other) == name }); i >= 0 {
		return b.Others[i]
	}
	found := b.given.Subject
	if found["kind"] != kind || nameOf(found) != name {
		found = b.given.Find(kind, name)
	}
	if found == nil {
		return nil
	}
	b.Others = append(b.Others, Manifest(kind, name, Copy(at(found, "spec"))))
	return b.Others[len(b.Others)-1]
}

var outputTag = regexp.MustCompile(`(?:steps|tasks)\.([\w-]+)\.outputs\.(parameters|artifacts)\.([\w-]+)`)

// makeUpTemplate gives a spec a template with the outputs that the caller reads of a step.
func makeUpTemplate(spec Object, name, step string, caller Object) {
	template := named(spec["templates"], name)
	if template == nil {
		template = Object{"name": name, "container": Object{}}
		Add(spec, template, "templates")
	}
	for _, match := range outputTag.FindAllStringSubmatch(dotted(encode(caller)), -1) {
		kind, output := match[2], Object{"name": match[3], "path": "/" + match[3]}
		if kind == "parameters" {
			output = Object{"name": match[3], "valueFrom": Object{"path": "/" + match[3]}}
		}
		if match[1] == step && named(at(template, "outputs")[kind], match[3]) == nil {
			Add(template, output, "outputs", kind)
		}
	}
}

// Entrypoints lists where a manifest can start. That is one empty name if it says so itself,
// and for a library each template that no other one of it calls.
func Entrypoints(manifest Object) (names []string) {
	spec := at(manifest, "spec")
	if !strings.HasSuffix(text(manifest["kind"]), NamespacedTemplate) || text(spec["entrypoint"]) != "" {
		return []string{""}
	}
	called := []string{text(spec["onExit"])}
	eachCall(spec, func(template, call Object) {
		callee := text(call["template"])
		if reference := at(call, "templateRef"); reference["name"] == nameOf(manifest) {
			callee = text(reference["template"])
		}
		if callee != template["name"] {
			called = append(called, callee, text(call["onExit"]))
		}
	})
	for _, template := range Objects(spec["templates"]) {
		if name := text(template["name"]); !slices.Contains(called, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return []string{""} // The engine says what is missing.
	}
	return names
}

var parameterTag = regexp.MustCompile(`workflow\.parameters\.([\w-]+)`)

// supplyArguments gives the workflow what its user would at submission.
func (b *Bundle) supplyArguments(spec, base Object) {
	var wanted []string
	for _, owner := range []Object{base, spec} {
		for _, parameter := range Objects(at(owner, "arguments")["parameters"]) {
			name := text(parameter["name"])
			if wanted = appendNew(wanted, name); firstOf(parameter["value"], parameter["default"]) != nil {
				b.Parameters[name] = fmt.Sprint(firstOf(parameter["value"], parameter["default"]))
			} else if choices, _ := parameter["enum"].([]any); len(choices) > 0 {
				b.Values.offer(name, fmt.Sprint(choices[0]))
			}
		}
	}
	for _, match := range parameterTag.FindAllStringSubmatch(dotted(b.text), -1) {
		if match[1] != "json" {
			wanted = appendNew(wanted, match[1])
		}
	}
	for _, name := range []any{firstOf(spec["entrypoint"], base["entrypoint"]), firstOf(spec["onExit"], base["onExit"])} {
		inputs := at(named([]any{spec["templates"], base["templates"]}, text(name)), "inputs")
		for _, input := range Objects(inputs["parameters"]) {
			name, own := text(input["name"]), firstOf(input["value"], input["default"])
			if _, isGiven := b.Parameters[name]; own == nil {
				wanted = appendNew(wanted, name)
			} else if value := fmt.Sprint(own); !isGiven && !strings.Contains(value, "{{") && b.Values.IsRead(Parameter(name)) {
				wanted, b.Parameters[name] = appendNew(wanted, name), value
			}
		}
		for _, input := range Objects(inputs["artifacts"]) {
			if name := text(input["name"]); input["raw"] == nil && named([]any{at(spec, "arguments")["artifacts"], at(base, "arguments")["artifacts"]}, name) == nil {
				Add(spec, Object{"name": name, "raw": rawContent()}, "arguments", "artifacts")
			}
		}
	}
	for _, name := range wanted {
		value, isGiven := b.given.Parameters[name]
		if !isGiven {
			value, isGiven = b.Parameters[name]
		}
		if !isGiven {
			value, b.MadeUp = b.Values.Choices(Parameter(name))[0], append(b.MadeUp, name)
			b.note("the parameter %s has no value, so %q stands in", name, value)
		}
		b.Parameters[name] = value
		SetParameter(spec, name, value)
	}
}

// SetParameter changes or adds an argument of a spec.
func SetParameter(spec Object, name, value string) {
	if parameter := named(at(spec, "arguments")["parameters"], name); parameter != nil {
		keep(parameter, "name")
		parameter["value"] = value
	} else {
		Add(spec, Object{"name": name, "value": value}, "arguments", "parameters")
	}
}
