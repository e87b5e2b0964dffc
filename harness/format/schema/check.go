package schema

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
)

// Misfit is a field that a shape lacks, or whose value has another form.
type Misfit struct {
	format.Problem
	// Field is the key, or for an item of a list the list's key.
	Field string
}

// Check lists where a value departs from the shape. It does not judge single
// values, since engines differ in which of them may be quoted or be a placeholder.
func (s *Shape) Check(value format.Document) []Misfit { return s.check("the document", value) }

// CheckManifest is Check with the shape of the manifest's kind, which it also checks for a slip.
func CheckManifest(manifest format.Document) []Misfit {
	apiVersion, kind, kinds := manifest.APIVersion(), manifest.Kind(), WorkflowKinds()
	// The group has kinds that are not looked into, and other projects share it.
	others := []string{"WorkflowEventBinding", "WorkflowTaskSet", "WorkflowTaskResult", "WorkflowArtifactGCTask"}
	near := format.Suggest(kind, slices.Collect(maps.Keys(kinds)))
	switch {
	case apiVersion == WorkflowAPI && kinds[kind] == nil && near != "" && !slices.Contains(others, kind):
		return []Misfit{misfit(manifest.At("kind"), "kind", "unknown kind %q%s", kind, near)}
	case apiVersion != WorkflowAPI && apiVersion != "" && kinds[kind] != nil:
		return append(kinds[kind].Check(manifest), misfit(manifest.At("apiVersion"), "apiVersion", "the apiVersion of a %s is %s", kind, WorkflowAPI))
	}
	return Manifest(apiVersion, kind).Check(manifest)
}

func misfit(at format.Document, field, message string, args ...any) Misfit {
	return Misfit{format.Problem{Position: at.Position(), Message: fmt.Sprintf(message, args...)}, field}
}

func (s *Shape) check(field string, value format.Document) []Misfit {
	if s.Form == Any || value.IsNull() {
		return nil
	}
	if value.IsList() != (s.Form == List) || value.IsMapping() != (s.Form == Map || s.Form == Object) {
		return []Misfit{misfit(value, field, "%s needs %s here", field, s.Form.inWords())}
	}
	var misfits []Misfit
	for _, item := range value.Items() {
		misfits = append(misfits, s.Element.check(field, item)...)
	}
	for key, entry := range value.Entries() {
		name := key.String()
		if s.Form == Map {
			misfits = append(misfits, s.Element.check(name, entry)...)
		} else if known, isKnown := s.Fields[name]; isKnown {
			misfits = append(misfits, known.check(name, entry)...)
		} else {
			misfits = append(misfits, misfit(key, name, "unknown field %q%s", name, s.hint(name)))
		}
	}
	return misfits
}

// hint offers a near name, unless the field is spelt right and only indented too little.
func (s *Shape) hint(name string) string {
	known := slices.Sorted(maps.Keys(s.Fields))
	parents := slices.DeleteFunc(slices.Clone(known), func(parent string) bool {
		_, has := s.Fields[parent].Fields[name]
		return !has
	})
	near := format.Suggest(name, known)
	if len(parents) > 0 && (near == "" || len(parents) == 1) {
		return fmt.Sprintf("; does it belong under %q?", parents[0])
	}
	return near
}

func (f Form) inWords() string {
	switch f {
	case List:
		return "a list"
	case Map, Object:
		return "a mapping of keys to values"
	default:
		return "a single value"
	}
}
