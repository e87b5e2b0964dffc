package schema

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/wfconform/wfconform/harness/format"
)

// Misfit is a field that a schema lacks, or whose value has another form.
type Misfit struct {
	format.Problem
	// Field is the key, or for an item of a list the list's key.
	Field string
}

// CheckManifest is Check with the schema of the manifest's kind, which it also checks for a slip.
func CheckManifest(manifest format.Document) []Misfit {
	apiVersion, kind := manifest.APIVersion(), manifest.Kind()
	// The group has kinds that are not looked into, and other projects share it.
	others := []string{"WorkflowEventBinding", "WorkflowTaskSet", "WorkflowTaskResult", "WorkflowArtifactGCTask"}
	near, isKnown := format.Suggest(kind, slices.Collect(maps.Keys(WorkflowKinds))), WorkflowKinds[kind] != ""
	switch {
	case apiVersion == WorkflowAPI && !isKnown && near != "" && !slices.Contains(others, kind):
		return []Misfit{misfit(manifest.At("kind"), "kind", "unknown kind %q%s", kind, near)}
	case apiVersion != WorkflowAPI && apiVersion != "" && isKnown:
		return append(Manifest(WorkflowAPI, kind).Check(manifest), misfit(manifest.At("apiVersion"), "apiVersion", "the apiVersion of a %s is %s", kind, WorkflowAPI))
	}
	return Manifest(apiVersion, kind).Check(manifest)
}

// Check lists where a value departs from the schema, in the file's order.
func (s Schema) Check(value format.Document) []Misfit {
	if s.compiled == nil {
		return nil
	}
	invalid, isInvalid := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(value.Value()))
	if !isInvalid {
		return nil
	}
	return slices.SortedFunc(slices.Values(s.explain(invalid, value)), func(a, b Misfit) int {
		return cmp.Or(a.Position.Line-b.Position.Line, a.Position.Column-b.Position.Column)
	})
}

// explain gives the validator's errors their positions, and words for the file's author.
func (s Schema) explain(invalid *jsonschema.ValidationError, value format.Document) (misfits []Misfit) {
	for _, cause := range invalid.Causes {
		misfits = append(misfits, s.explain(cause, value)...)
	}
	field := "the document"
	for _, key := range invalid.InstanceLocation {
		if value = value.At(key); s.IsList() {
			s = s.Element()
		} else {
			s, field = s.At(key), key
		}
	}
	switch broken := invalid.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		for key := range value.Entries() {
			if name := key.String(); !s.Has(name) {
				misfits = append(misfits, misfit(key, name, "unknown field %q%s", name, s.hint(name)))
			}
		}
	case *kind.Type:
		form := "a single value"
		if s.IsList() {
			form = "a list"
		} else if slices.Contains(broken.Want, "object") {
			form = "a mapping of keys to values"
		}
		misfits = append(misfits, misfit(value, field, "%s needs %s here", field, form))
	}
	return misfits
}

func misfit(at format.Document, field, message string, args ...any) Misfit {
	return Misfit{format.Problem{Position: at.Position(), Message: fmt.Sprintf(message, args...)}, field}
}

// hint offers a near name, unless the field is spelt right and only indented too little.
func (s Schema) hint(name string) string {
	parents := slices.DeleteFunc(s.Fields(), func(parent string) bool { return !s.At(parent).Has(name) })
	near := format.Suggest(name, s.Fields())
	if len(parents) > 0 && (near == "" || len(parents) == 1) {
		return fmt.Sprintf("; does it belong under %q?", parents[0])
	}
	return near
}
