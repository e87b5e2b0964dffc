package simulation

import (
	"encoding/json"
	"regexp"
	"strings"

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

// Has reports whether a name is written out in the specs.
func (s Specs) Has(name string) bool { return strings.Contains(string(s), `"`+name+`"`) }

// Need reports whether any template refers to an output that a note says is unknown.
func (s Specs) Need(note world.Note) bool {
	// The engine asks for a result only if a template refers to it.
	return note.Kind == world.NoteUnknownOutput && (note.Missing.Parameter == "" || s.ReferTo(StepName(note.Workflow, note.Node), note.Output()))
}

// ReferTo reports whether any template refers to an output of the step or task with that name.
func (s Specs) ReferTo(step string, output world.Output) bool {
	const open, shut = `(\??\.|(\?\.)?\[\\?['"])`, `(\\?['"]\])?`
	// An expression can take all of a step's outputs or parameters at once, and so can a tag those of a loop.
	const whole = `\s*(\}\}|[),|:]|\?\?)`
	member := func(name string) string { return open + regexp.QuoteMeta(name) + shut }
	own := member("result")
	if output.Parameter != "" {
		own = member("parameters") + `(` + member(output.Parameter) + `[^\w-]|` + whole + `)`
	}
	producer := member(step)
	if output.Memoized {
		producer = open + `[\w-]+` + shut
	}
	pattern := `(steps|tasks)` + producer + member("outputs") + `(` + own + `|` + whole + `)`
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
