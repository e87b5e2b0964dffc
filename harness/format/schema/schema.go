// Package schema holds manifests to JSON Schemas: workflow.yaml for the Workflow API, and the Go types' for
// the kinds of Kubernetes. The schemas for editors are written from the same definitions.
package schema

import (
	"maps"
	"path"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// The names of the definitions of single values. A Scalar is a number or text, and is passed on as written.
const (
	Text    = "text"
	Integer = "integer"
	Boolean = "boolean"
	Scalar  = "scalar"
)

// Schema describes a value. The zero Schema allows anything.
type Schema struct{ compiled *jsonschema.Schema }

// follow goes through a reference. A keyword that holds no schema says nothing.
func follow(keyword any) Schema {
	compiled, _ := keyword.(*jsonschema.Schema)
	if compiled != nil && compiled.Ref != nil {
		compiled = compiled.Ref
	}
	return Schema{compiled}
}

// ListOf describes a list of items, for following a value through an expression. It cannot check one.
func ListOf(item Schema) Schema { return Schema{&jsonschema.Schema{Items: item.compiled}} }

// Name is that of a definition, such as Node, core.v1.Pod or Text.
func (s Schema) Name() string {
	if s.compiled == nil || path.Base(path.Dir(s.compiled.Location)) != "definitions" {
		return ""
	}
	return path.Base(s.compiled.Location)
}

// IsZero reports that nothing is known of the value.
func (s Schema) IsZero() bool { return s.compiled == nil }

// IsObject reports a mapping whose fields are all known.
func (s Schema) IsObject() bool { return s.compiled != nil && s.compiled.AdditionalProperties == false }

// IsList reports a list.
func (s Schema) IsList() bool { return s.compiled != nil && s.compiled.Items != nil }

// Fields lists an object's, sorted.
func (s Schema) Fields() []string {
	if s.compiled == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(s.compiled.Properties))
}

// Has reports whether an object has a field.
func (s Schema) Has(field string) bool { return s.IsObject() && s.compiled.Properties[field] != nil }

// At describes the value at a key of an object or a map.
func (s Schema) At(key string) Schema {
	switch {
	case s.IsObject():
		return follow(s.compiled.Properties[key])
	case s.IsList():
		return Schema{}
	}
	return s.Element()
}

// Element describes the items of a list or the values of a map.
func (s Schema) Element() Schema {
	switch {
	case s.compiled == nil:
		return s
	case s.IsList():
		return follow(s.compiled.Items)
	}
	return follow(s.compiled.AdditionalProperties)
}
