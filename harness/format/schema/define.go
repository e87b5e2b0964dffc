package schema

import (
	"encoding"
	"encoding/json"
	"path"
	"reflect"

	"github.com/wfconform/wfconform/harness/format"
)

// JSON is a schema as it is written.
type JSON = map[string]any

// Definitions are schemas by name.
type Definitions JSON

// NewDefinitions has those of single values. It does not tell them apart, since engines differ in
// which may be quoted or be a placeholder.
func NewDefinitions() Definitions {
	single := JSON{"type": []any{"string", "number", "boolean", "null"}}
	return Definitions{Text: single, Integer: single, Boolean: single, Scalar: single}
}

// Ref refers to a definition.
func Ref(name string) JSON { return JSON{"$ref": "#/definitions/" + name} }

// NameOf is the name under which a struct is defined, such as core.v1.Pod.
func NameOf(t reflect.Type) string { return path.Base(path.Dir(t.PkgPath())) + "." + t.String() }

// Add returns the schema of a Go type, by its json tags, and defines the structs in it.
func (d Definitions) Add(t reflect.Type) JSON {
	switch pointer, kind := reflect.PointerTo(t), t.Kind(); {
	case kind == reflect.Pointer:
		return d.Add(t.Elem())
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()), kind == reflect.Interface:
		return JSON{}
	case pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()), kind == reflect.String:
		return Ref(Text)
	case kind == reflect.Struct:
		d.addStruct(t)
		return Ref(NameOf(t))
	case kind == reflect.Map:
		return JSON{"type": []any{"object", "null"}, "additionalProperties": d.Add(t.Elem())}
	case kind == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		return JSON{"type": []any{"array", "null"}, "items": d.Add(t.Elem())}
	case kind == reflect.Bool:
		return Ref(Boolean)
	case reflect.Zero(t).CanInt():
		return Ref(Integer)
	}
	return Ref(Scalar)
}

func (d Definitions) addStruct(t reflect.Type) {
	if d[NameOf(t)] != nil {
		return
	}
	properties := JSON{}
	d[NameOf(t)] = JSON{"type": []any{"object", "null"}, "properties": properties, "additionalProperties": false}
	for name, field := range format.FieldsOf(t) {
		properties[name] = d.Add(field.Type)
	}
}

// Properties are those of a defined object.
func (d Definitions) Properties(name string) JSON { return d[name].(JSON)["properties"].(JSON) }
