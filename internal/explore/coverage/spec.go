package coverage

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

type object = map[string]any

// spec is the parts of a scenario's manifests, as decoded. It reads any scenario, so that known failures can be described too.
type spec struct {
	templates, calls map[string]object
	// whole is the Workflow's spec, or that of its WorkflowTemplate. common has words for its settings and for the steps.
	whole  object
	common []string
}

func readSpec(s *scenario.Scenario) *spec {
	read := &spec{templates: map[string]object{}, calls: map[string]object{}}
	for _, manifest := range s.Manifests {
		fields := scenario.WorkflowSpec(manifest.Unstructured)
		if manifest.IsCron() {
			read.common = appendWords(read.common, "cron", manifest.Object["spec"], nil)
		}
		for _, template := range objectsIn(fields["templates"]) {
			read.templates[fmt.Sprint(template["name"])] = template
			read.addCalls(template)
		}
		if fields["entrypoint"] != nil {
			read.whole = fields
		}
		if read.common = appendWords(read.common, "spec", fields, nil); fields["workflowTemplateRef"] != nil {
			read.common = appendWords(read.common, "overriding spec", fields, nil)
		}
	}
	for _, step := range s.Steps {
		var taken map[string]object
		text, _ := json.Marshal(step) // A step always encodes, and as an object of objects.
		_ = json.Unmarshal(text, &taken)
		for verb, options := range taken {
			if verb != "await" && verb != "wait" && verb != "finish" {
				read.common = appendWords(append(read.common, "step "+verb), "step "+verb, options, nil)
			}
		}
	}
	return read
}

func objectsIn(list any) (objects []object) {
	entries, _ := list.([]any)
	for _, entry := range entries {
		if fields, isObject := entry.(object); isObject {
			objects = append(objects, fields)
		}
		objects = append(objects, objectsIn(entry)...)
	}
	return objects
}

func (s *spec) addCalls(template object) {
	dag, _ := template["dag"].(object)
	for _, call := range append(objectsIn(template["steps"]), objectsIn(dag["tasks"])...) {
		s.calls[fmt.Sprint(call["name"])] = call
		if inline, isInline := call["inline"].(object); isInline {
			s.addCalls(inline)
		}
	}
}

var hookEnd = regexp.MustCompile(`\.(onExit|hooks\.([^.]+))$`)

// callOf finds the step, task or hook behind a node, or returns nil.
func (s *spec) callOf(workflow, name string) object {
	name = simulation.WithoutItems(name)
	end := hookEnd.FindStringSubmatch(name)
	if end == nil {
		return s.calls[simulation.StepName(workflow, name)]
	}
	subject := s.whole
	if name = strings.TrimSuffix(name, end[0]); name != workflow {
		subject = s.callOf(workflow, name)
	}
	hooks, _ := subject["hooks"].(object)
	hook, _ := hooks[end[2]].(object)
	if end[2] == "" {
		hook, _ = hooks["exit"].(object)
	}
	return hook
}

// describe gives words for the fields behind a node, and facts about what became of it.
func (s *spec) describe(workflow *replay.Workflow, node *replay.Node) (words, facts []string) {
	call := s.callOf(workflow.Name, node.Name)
	template, isInline := call["inline"].(object)
	if reference, isReferred := call["templateRef"].(object); isReferred {
		template = s.templates[fmt.Sprint(reference["template"])]
	} else if !isInline {
		template = s.templates[node.TemplateName]
	}
	// The step that a reference names matters by what became of it.
	referred := func(step string) string {
		for _, other := range workflow.Nodes {
			if strings.HasSuffix(other.Name, "."+step) && other.BoundaryID != "" {
				return other.Type + " " + string(other.Phase)
			}
		}
		return "no one node"
	}
	words = appendWords(appendWords(nil, "call", call, referred), "template", template, referred)
	facts = []string{"is " + node.Type, "ends " + string(node.Phase)}
	if end := hookEnd.FindStringSubmatch(simulation.WithoutItems(node.Name)); end != nil {
		facts = append(facts, fmt.Sprint("is a hook; exit: ", end[2] == "", "; of the workflow: ", simulation.WithoutItems(node.Name) == workflow.Name+end[0]))
	}
	if workflow.Alias() != history.MainWorkflow {
		facts = append(facts, "in a later workflow")
	}
	for _, parameter := range slices.Concat(node.Inputs.Parameters, node.Outputs.Parameters) {
		if parameter.Value != nil {
			words = append(words, oddities("value", *parameter.Value)...)
		}
	}
	return words, facts
}
