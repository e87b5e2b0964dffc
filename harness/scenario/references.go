package scenario

import (
	"reflect"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario/claim"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// reference is a value of a scenario with the place where it is written.
type reference[T any] struct {
	to T
	at format.Document
}

// references are the names that a part of a scenario uses and defines. They are
// found by type and by tag, so that a new step or expectation needs no entry here.
type references struct {
	points []reference[timing.Point]
	// nodes are the addresses in fields named `node`, in claims and under `nodes`.
	nodes  []reference[string]
	trees  []reference[*Tree]
	claims []reference[claim.Names]
	// marks are the values of fields named `as`.
	marks []reference[string]
}

func referencesIn(part any, at format.Document) references {
	var found references
	found.walk(reflect.ValueOf(part), at)
	return found
}

func (r *references) walk(value reflect.Value, at format.Document) {
	if at.IsNull() || value.Kind() == reflect.Pointer && value.IsNil() || r.take(value, at) {
		return
	}
	switch value.Kind() {
	case reflect.Pointer:
		r.walk(value.Elem(), at)
	case reflect.Slice:
		for i := range value.Len() {
			r.walk(value.Index(i), at.Item(i))
		}
	case reflect.Map:
		for key, entry := range at.Entries() {
			if value.Type().Elem() == reflect.TypeFor[ExpectedNode]() {
				r.nodes = append(r.nodes, reference[string]{key.String(), key})
			}
			if element := value.MapIndex(reflect.ValueOf(key.String()).Convert(value.Type().Key())); element.IsValid() {
				r.walk(element, entry)
			}
		}
	case reflect.Struct:
		for field, content := range value.Fields() {
			r.walkField(field, content, at)
		}
	}
}

func (r *references) walkField(field reflect.StructField, content reflect.Value, parent format.Document) {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	isText := content.Kind() == reflect.String
	switch {
	case content.IsZero():
	case name == "" && field.Anonymous:
		r.walk(content, parent)
	case name == "" || name == "-":
	case name == "node" && isText:
		r.nodes = append(r.nodes, reference[string]{content.String(), parent.At(name)})
	case name == "as" && isText:
		r.marks = append(r.marks, reference[string]{content.String(), parent.At(name)})
	default:
		r.walk(content, parent.At(name))
	}
}

// take reports whether the value is written in a notation of its own, and notes what it refers to.
func (r *references) take(value reflect.Value, at format.Document) bool {
	if !value.CanInterface() {
		return false
	}
	var points []timing.Point
	switch value := value.Interface().(type) {
	case timing.Time:
		points = []timing.Point{value.From}
	case timing.Bound:
		points = []timing.Point{value.Subject, value.Limit.From}
	case timing.Order:
		points = value
	case *Tree:
		r.trees = append(r.trees, reference[*Tree]{value, at})
	case claim.Claim:
		names := value.Names()
		r.claims = append(r.claims, reference[claim.Names]{names, at})
		for _, address := range names.Addresses {
			r.nodes = append(r.nodes, reference[string]{address, at})
		}
	default:
		return false
	}
	for _, point := range points {
		r.points = append(r.points, reference[timing.Point]{point, at})
	}
	return true
}
