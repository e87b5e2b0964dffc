package validate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// visible knows which variables exist inside one template.
type visible struct {
	*checker
	template *library.Template
	// known holds the variables whose values the spec gives.
	known *vars.Scope
	// siblings are the steps or tasks that have been declared.
	siblings map[string]sibling
	// anyOutput says that one of them exports an output under a name that only the run knows.
	anyOutput bool
	// outer is the template that an inline one is written in, and whose inputs it sees.
	outer *visible
	// readsCaller lets an inline template see all that its step does. Argo denies that to the first of each name.
	readsCaller bool
}

// sibling is a step or task. Its template is nil if only the run can find it.
type sibling struct {
	step     *api.Step
	template *api.Template
}

// place is where in a template a tag stands.
type place struct {
	// step is nil outside a step or task.
	step *api.Step
	// sees says whether a sibling's variable, if it has one, can be read from here.
	sees func(vars.Sibling) bool
}

func globals(meta metav1.ObjectMeta, spec *api.Spec) map[string]bool {
	exist := map[string]bool{
		"priority": spec.Priority != nil, "parameters": len(spec.Arguments.Parameters) > 0, "parameters.json": len(spec.Arguments.Parameters) > 0,
	}
	for name := range strings.FieldsSeq(`name namespace uid mainEntrypoint serviceAccountName status duration scheduledTime
		creationTimestamp labels labels.json annotations annotations.json`) {
		exist[name] = true
	}
	for _, p := range spec.Arguments.Parameters {
		exist["parameters."+p.Name] = true
	}
	addKeys(exist, "labels.", meta.Labels)
	addKeys(exist, "annotations.", meta.Annotations)
	if added := spec.WorkflowMetadata; added != nil {
		addKeys(exist, "labels.", added.Labels)
		addKeys(exist, "labels.", added.LabelsFrom)
		addKeys(exist, "annotations.", added.Annotations)
	}
	return exist
}

func addKeys[V any](set map[string]bool, prefix string, entries map[string]V) {
	for key := range entries {
		set[prefix+key] = true
	}
}

func givenParameters(spec *api.Spec, evaluator *expression.Evaluator) *vars.Scope {
	values := vars.Values{}
	for _, p := range spec.Arguments.Parameters {
		if p.Value != nil {
			values["workflow.parameters."+p.Name] = string(*p.Value)
		}
	}
	scope := vars.New(values, evaluator)
	for _, p := range spec.Arguments.Parameters { // one may refer to another
		if name := "workflow.parameters." + p.Name; p.Value != nil {
			values[name] = scope.Expand(values[name])
		}
	}
	return scope
}

// export makes the global outputs of a declared step visible to whatever is checked from now on.
func (v *visible) export(step *api.Step) {
	if t := v.siblings[step.Name].template; t != nil {
		v.exportArtifacts(t)
		for _, p := range t.Outputs.Parameters {
			v.anyOutput = v.anyOutput || isVariable(p.GlobalName)
			v.globals["outputs.parameters."+p.GlobalName] = p.GlobalName != ""
		}
	}
}

// resolves checks the tags in value, and those in the known values that it refers to. Expressions are left to the run.
func resolves[T any](v *visible, value T, at place) error {
	if v.readsCaller { // its step's tags include these
		return nil
	}
	for _, tag := range vars.OuterTags(v.known.Expand(vars.JSON(value))) {
		if !v.knows(tag, at) {
			return fmt.Errorf("failed to resolve {{%s}}", tag)
		}
	}
	return nil
}

// knows lets a tag pass that is under none of the engine's prefixes, as it may be meant for another program.
func (v *visible) knows(tag string, at place) bool {
	root, rest, dotted := strings.Cut(tag, ".")
	if !dotted {
		return true
	}
	switch root {
	case "item":
		return at.step != nil && hasItemField(at.step, rest)
	case "inputs":
		if v.hasInputArtifact(rest, at) {
			return true
		}
		name, isParameter := strings.CutPrefix(rest, "parameters.")
		return rest == "parameters" || isParameter && (v.hasInput(name) || at.step != nil && at.step.Inline != nil && at.step.Inline.Inputs.Parameters.Get(name) != nil)
	case "pod":
		return rest == "name" && v.template.NodeType() == api.NodePod
	case "workflow":
		if (v.anyGlobalArtifact || v.anyGlobal) && strings.HasPrefix(rest, "outputs.artifacts.") {
			return true
		}
		return v.globals[rest] || strings.HasPrefix(rest, "creationTimestamp.") || (v.anyOutput || v.anyGlobal) && strings.HasPrefix(rest, "outputs.parameters.")
	case "steps", "tasks":
		ref, _ := vars.ParseSibling(tag)
		return rest == "name" || v.provides(ref) && at.sees(ref) || v.namesStepByTag(rest, at)
	}
	return true
}

// namesStepByTag reports whether a reference repeats the name of a step up to the end of a tag that is part of that name.
func (v *visible) namesStepByTag(start string, at place) bool {
	for name := range v.siblings {
		if strings.HasPrefix(name, start+"}}") && at.sees(vars.Sibling{Name: name}) {
			return true
		}
	}
	return false
}

func (v *visible) hasInput(name string) bool {
	return v.template.Written.Inputs.Parameters.Get(name) != nil || v.outer != nil && v.outer.hasInput(name)
}

// hasItemField reports whether any item of a step's loop may have the field.
func hasItemField(step *api.Step, field string) bool {
	return step.WithParam != "" || slices.ContainsFunc(step.WithItems, func(item json.RawMessage) bool {
		var fields map[string]json.RawMessage
		return json.Unmarshal(item, &fields) == nil && fields[field] != nil
	})
}

func (v *visible) provides(ref vars.Sibling) bool {
	s, ok := v.siblings[ref.Name]
	switch {
	case !ok || (ref.Kind == "tasks") != (v.template.DAG != nil):
		return false
	case slices.Contains([]string{"id", "status", "startedAt", "finishedAt", "hostNodeName"}, ref.Field):
		return true
	case s.template == nil:
		return false
	case s.template.Unsupported != nil:
		return true
	}
	overList := len(s.step.WithItems) > 0 || s.step.WithParam != ""
	switch ref.Field {
	case "ip":
		return s.template.Daemon
	case "outputs.parameters":
		return overList
	case "outputs.result", "exitCode":
		return hasMain(s.template) || overList && s.template.ContainerSet != nil
	}
	if name, isArtifact := strings.CutPrefix(ref.Field, "outputs.artifacts."); isArtifact {
		return s.template.Outputs.Artifacts.Get(name) != nil
	}
	name, isParameter := strings.CutPrefix(ref.Field, "outputs.parameters.")
	return isParameter && s.template.Outputs.Parameters.Get(name) != nil
}
