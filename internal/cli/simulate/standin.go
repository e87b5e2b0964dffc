package simulate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// object is a part of a manifest. Whatever has the wrong shape is left for the engine to refuse.
type object = map[string]any

// standIn rewrites what the engine would refuse for lack of storage or of an image registry, which a simulation can do without.
func (r *request) standIn() {
	var specs, defaults []object
	for _, manifest := range r.manifests {
		if strings.Contains(manifest.GetKind(), history.KindWorkflow) {
			specs = append(specs, objects(scenario.WorkflowSpec(manifest.Unstructured))...)
		}
	}
	r.standInStorage(specs)
	for _, spec := range specs {
		defaults = append(defaults, objects(spec["templateDefaults"])...)
	}
	for _, spec := range specs {
		for _, template := range objects(spec["templates"]) {
			r.standInTemplate(template, defaults)
		}
	}
}

// standInTemplate also gives a command to each main container that has none, if the executor may have to run it.
func (r *request) standInTemplate(template object, defaults []object) {
	layers := append(slices.Clone(defaults), template)
	reports := strings.Contains(string(r.specs), "result") || strings.Contains(string(r.specs), `"archiveLogs":true`) ||
		slices.ContainsFunc(layers, func(t object) bool { return t["outputs"] != nil })
	for _, kind := range []string{"container", "script"} {
		hasDefault := slices.ContainsFunc(defaults, func(t object) bool { return slices.ContainsFunc(objects(t[kind]), hasCommand) })
		if !hasDefault && (reports || kind == "script") {
			giveCommands(template[kind])
		}
	}
	for _, set := range objects(template["containerSet"]) {
		giveCommands(set["containers"])
	}
	tasks, _, _ := unstructured.NestedFieldNoCopy(template, "dag", "tasks")
	for _, step := range objects([]any{template["steps"], tasks}) {
		for _, inline := range objects(step["inline"]) {
			r.standInTemplate(inline, defaults)
		}
	}
}

func giveCommands(containers any) {
	for _, container := range slices.DeleteFunc(objects(containers), hasCommand) {
		container["command"] = []any{world.ImageEntrypoint}
	}
}

func hasCommand(container object) bool {
	command, isList := container["command"].([]any)
	return len(command) > 0 || !isList && container["command"] != nil
}

// objects returns a value that is an object, or those in a list, however deep.
func objects(value any) (found []object) {
	switch value := value.(type) {
	case object:
		return []object{value}
	case []any:
		for _, element := range value {
			found = append(found, objects(element)...)
		}
	}
	return found
}
