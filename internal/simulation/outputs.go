package simulation

import (
	"encoding/json"
	"regexp"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Specs is the JSON of some manifests' specs, in which to look for references.
type Specs string

// SpecsOf joins the specs of manifests.
func SpecsOf(manifests []scenario.Manifest) Specs {
	var specs []byte
	for _, manifest := range manifests {
		spec, _ := json.Marshal(manifest.Object["spec"]) // It was decoded from JSON or YAML.
		specs = append(specs, spec...)
	}
	return Specs(specs)
}

// Need reports whether any template refers to an output that a note says is unknown.
func (s Specs) Need(note world.Note) bool {
	// The engine asks for a result only if a template refers to it.
	return note.Kind == world.NoteUnknownOutput && (note.Missing.Parameter == "" || s.ReferTo(StepName(note.Workflow, note.Node), note.Output()))
}

// ReferTo reports whether any template refers to an output of the step or task with that name.
func (s Specs) ReferTo(step string, output world.Output) bool {
	const open, shut = `(\.|\[\\?['"])`, `(\\?['"]\])?`
	member := func(name string) string { return open + regexp.QuoteMeta(name) + shut }
	pattern := `(steps|tasks)` + member(step) + member("outputs")
	if output.Parameter == "" {
		pattern += member("result")
	} else { // A loop's outputs can also be taken all at once.
		pattern += member("parameters") + `(` + member(output.Parameter) + `[^\w-]|\s*(\}\}|[),]))`
	}
	if output.GlobalName != "" {
		pattern += `|workflow\.outputs\.parameters` + member(output.GlobalName) + `[^\w-]`
	}
	return regexp.MustCompile(pattern).MatchString(string(s))
}

// StubField is the field of a stub that supplies an output.
func StubField(output world.Output) string {
	if output.Parameter == "" {
		return "result"
	}
	return "outputs." + output.Parameter
}
