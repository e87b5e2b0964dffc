package record

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/wfconform/wfconform/harness/history"
)

const entryAddress = "$" + history.MainWorkflow

// call is a place that runs a template.
type call struct {
	// name is that of the step, task or hook, or entryAddress.
	name string
	// in is the template that has the step or task, and so can use its outputs.
	in    node
	loops bool
}

// callGraph has the calls of each template that a workflow can reach.
type callGraph struct {
	manifests []node
	of        map[*yaml.Node][]call
}

func findCalls(manifests []node) callGraph {
	g := callGraph{manifests: manifests, of: map[*yaml.Node][]call{}}
	for _, workflow := range manifests {
		if !isWorkflow(workflow) {
			continue
		}
		specs := append([]node{workflow.at("spec")}, g.specsNamed(workflow.at("spec", "workflowTemplateRef", "name").String())...)
		if i := slices.IndexFunc(specs, func(spec node) bool { return !spec.at("entrypoint").isEmpty() }); i >= 0 {
			g.followName(specs, specs[i].at("entrypoint").String(), call{name: entryAddress})
		}
		for _, spec := range specs {
			g.followHooks(specs, spec)
		}
	}
	return g
}

// mayName reports whether a reference can mean name. One with a variable can mean any.
func mayName(reference, name string) bool {
	return reference != "" && (reference == name || strings.Contains(reference, "{{"))
}

func (g callGraph) specsNamed(name string) []node {
	var specs []node
	for _, manifest := range g.manifests {
		if strings.HasSuffix(manifest.at("kind").String(), namespacedTemplate) && mayName(name, nameOf(manifest)) {
			specs = append(specs, manifest.at("spec"))
		}
	}
	return specs
}

func (g callGraph) followHooks(specs []node, owner node) {
	g.followName(specs, owner.at("onExit").String(), call{name: "onExit"})
	for _, name := range owner.at("hooks").keys() {
		c := call{name: name}
		if name == "exit" {
			c.name = "onExit"
		}
		g.follow(specs, owner.at("hooks", name), c)
	}
}

func (g callGraph) follow(specs []node, step node, c call) {
	g.followName(specs, step.at("template").String(), c)
	g.followName(g.specsNamed(step.at("templateRef", "name").String()), step.at("templateRef", "template").String(), c)
	if inline := step.at("inline"); inline.Node != nil {
		g.enter(specs, inline, c)
	}
}

func (g callGraph) followName(specs []node, name string, c call) {
	for _, spec := range specs {
		for _, template := range spec.at("templates").items() {
			if mayName(name, template.at("name").String()) {
				g.enter(specs, template, c)
			}
		}
	}
}

func (g callGraph) enter(specs []node, template node, c call) {
	if g.of[template.Node] = append(g.of[template.Node], c); len(g.of[template.Node]) > 1 {
		return
	}
	steps := template.at("dag", "tasks").items()
	for _, group := range template.at("steps").items() {
		steps = append(steps, group.items()...)
	}
	for _, step := range steps {
		loops := slices.ContainsFunc(step.keys(), func(key string) bool { return strings.HasPrefix(key, "with") })
		g.follow(specs, step, call{name: step.at("name").String(), in: template, loops: loops})
		g.followHooks(specs, step)
	}
}
