package record

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
)

const entryAddress = "$" + history.MainWorkflow

// call is a place that runs a template.
type call struct {
	// name is that of the step, task or hook, or entryAddress.
	name string
	// readers is the template that has the step or task, if any, and so can use its outputs.
	readers []node
	loops   bool
}

// callGraph has the calls of each template that a workflow can reach.
type callGraph struct {
	manifests []node
	of        map[node][]call
}

func findCalls(manifests []node) callGraph {
	g := callGraph{manifests: manifests, of: map[node][]call{}}
	for _, workflow := range manifests {
		if !isWorkflow(workflow) {
			continue
		}
		specs := g.specsOf(workflow)
		if i := slices.IndexFunc(specs, func(spec node) bool { return !spec.At("entrypoint").IsEmpty() }); i >= 0 {
			g.followName(specs, specs[i].At("entrypoint").String(), call{name: entryAddress})
		}
		for _, spec := range specs {
			g.followHooks(specs, spec)
		}
	}
	return g
}

// withAllOwn adds what an engine looks at before it starts: every template of a workflow's own spec, and what those call.
func (g callGraph) withAllOwn() callGraph {
	for _, workflow := range g.manifests {
		if !isWorkflow(workflow) {
			continue
		}
		specs := g.specsOf(workflow)
		for _, spec := range specs {
			for _, template := range spec.At("templates").Items() {
				g.enter(specs, template, call{})
			}
		}
	}
	return g
}

func (g callGraph) specsOf(workflow node) []node {
	return append([]node{workflow.At("spec")}, g.specsNamed(workflow.At("spec", "workflowTemplateRef", "name").String())...)
}

// eachReached is eachObject over all manifests, less the templates that nothing calls, and the settings of a WorkflowTemplate that no workflow runs.
func (g callGraph) eachReached(see func(object node, s schema.Schema)) {
	for _, manifest := range g.manifests {
		idle, spec := map[node]bool{}, manifest.At("spec")
		isRun := slices.ContainsFunc(g.manifests, func(m node) bool { return isWorkflow(m) && slices.Contains(g.specsOf(m), spec) })
		for key, value := range spec.Entries() {
			idle[value] = !isRun && key.String() != "templates" && key.String() != "templateDefaults"
		}
		for _, template := range manifest.At("spec", "templates").Items() {
			idle[template] = g.of[template] == nil
		}
		schema.Manifest(manifest.APIVersion(), manifest.Kind()).Walk(manifest, idle, see)
	}
}

// mayName reports whether a reference can mean name. One with a variable can mean any.
func mayName(reference, name string) bool {
	return reference != "" && (reference == name || strings.Contains(reference, "{{"))
}

func (g callGraph) specsNamed(name string) []node {
	var specs []node
	for _, manifest := range g.manifests {
		if strings.HasSuffix(manifest.Kind(), namespacedTemplate) && mayName(name, nameOf(manifest)) {
			specs = append(specs, manifest.At("spec"))
		}
	}
	return specs
}

func (g callGraph) followHooks(specs []node, owner node) {
	g.followName(specs, owner.At("onExit").String(), call{name: "onExit"})
	for _, name := range owner.At("hooks").Keys() {
		c := call{name: name}
		if name == "exit" {
			c.name = "onExit"
		}
		g.follow(specs, owner.At("hooks", name), c)
	}
}

func (g callGraph) follow(specs []node, step node, c call) {
	g.followName(specs, step.At("template").String(), c)
	g.followName(g.specsNamed(step.At("templateRef", "name").String()), step.At("templateRef", "template").String(), c)
	if inline := step.At("inline"); inline.IsMapping() {
		g.enter(specs, inline, c)
	}
}

func (g callGraph) followName(specs []node, name string, c call) {
	for _, spec := range specs {
		for _, template := range spec.At("templates").Items() {
			if mayName(name, template.At("name").String()) {
				g.enter(specs, template, c)
			}
		}
	}
}

func (g callGraph) enter(specs []node, template node, c call) {
	if g.of[template] = append(g.of[template], c); len(g.of[template]) > 1 {
		return
	}
	steps := template.At("dag", "tasks").Items()
	for _, group := range template.At("steps").Items() {
		steps = append(steps, group.Items()...)
	}
	for _, step := range steps {
		loops := slices.ContainsFunc(step.Keys(), func(key string) bool { return strings.HasPrefix(key, "with") })
		g.follow(specs, step, call{name: step.At("name").String(), readers: []node{template}, loops: loops})
		g.followHooks(specs, step)
	}
}
