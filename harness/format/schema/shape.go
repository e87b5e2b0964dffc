// Package schema says which fields may stand where in a document. Lint checks
// manifests against shapes, and the schemas for editors are written from them.
package schema

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strings"
)

// Form is what sort of value a shape describes.
type Form int

// The forms. Text is read by a parser of its own, and Scalar is any single value.
const (
	Any Form = iota
	Scalar
	Text
	Integer
	Boolean
	List
	Map
	Object
)

// Shape describes a value. Shapes may form cycles, through named objects only.
type Shape struct {
	Form Form
	// Name is that of an Object, such as v1.Container.
	Name   string
	Fields map[string]Field
	// Element describes the items of a List or the values of a Map.
	Element *Shape
	// Type is the Go type that the shape was read from, or nil.
	Type reflect.Type
}

// Field is a field of an Object.
type Field struct {
	*Shape
	// Owner is the Go struct that declares the field as GoName, or nil.
	Owner  reflect.Type
	GoName string
}

// Of describes a Go type by its json tags.
func Of(t reflect.Type) *Shape { return reflected{}.of(t) }

// reflected holds the structs that have been described.
type reflected map[reflect.Type]*Shape

func (r reflected) of(t reflect.Type) *Shape {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	s := &Shape{Type: t}
	switch pointer, zero := reflect.PointerTo(t), reflect.Zero(t); {
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()), t.Kind() == reflect.Interface:
		s.Form = Any
	case pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		s.Form = Text
	case t.Kind() == reflect.Struct:
		return r.object(t)
	case t.Kind() == reflect.Map:
		s.Form, s.Element = Map, r.of(t.Elem())
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Uint8:
		s.Form, s.Element = List, r.of(t.Elem())
	case t.Kind() == reflect.Bool:
		s.Form = Boolean
	case zero.CanInt():
		s.Form = Integer
	default:
		s.Form = Scalar
	}
	return s
}

func (r reflected) object(t reflect.Type) *Shape {
	if r[t] == nil {
		r[t] = &Shape{Form: Object, Name: t.String(), Type: t, Fields: map[string]Field{}}
		r.addFields(r[t], t)
	}
	return r[t]
}

func (r reflected) addFields(to *Shape, t reflect.Type) {
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		_, hidden := to.Fields[name]
		switch {
		case name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct:
			r.addFields(to, field.Type)
		case name != "" && name != "-" && (!hidden || t == to.Type):
			to.Fields[name] = Field{r.of(field.Type), t, field.Name}
		}
	}
}
