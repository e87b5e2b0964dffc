package replay

import (
	"encoding/json"
	"reflect"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness/format"
)

// decode fills as much of into, which must be empty, as fits.
func decode[T any](from any, into *T) error {
	// Replays spend most of their time here. JSON is far slower, but goes on past a wrong type, and names it.
	if fill(from, reflect.ValueOf(into).Elem()) {
		return nil
	}
	*into = *new(T)
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// fill copies decoded JSON into a value, and reports whether all of it fitted. It knows only the types that this package uses.
func fill(from any, into reflect.Value) bool {
	kind := into.Kind()
	if kind == reflect.Pointer && from != nil {
		into.Set(reflect.New(into.Type().Elem()))
		return fill(from, into.Elem())
	}
	switch from := from.(type) {
	case nil:
		return true
	case string:
		if kind != reflect.String {
			stamp, isTime := into.Addr().Interface().(*time.Time)
			return isTime && stamp.UnmarshalText([]byte(from)) == nil
		}
		into.SetString(from)
	case bool:
		if kind != reflect.Bool {
			return false
		}
		into.SetBool(from)
	case int64:
		if kind != reflect.Int64 {
			return false
		}
		into.SetInt(from)
	case []any:
		return kind == reflect.Slice && fillList(from, into)
	case map[string]any:
		return kind == reflect.Struct && into.Type() != reflect.TypeFor[time.Time]() && fillStruct(from, into)
	default:
		return false
	}
	return true
}

func fillList(from []any, into reflect.Value) bool {
	into.Set(reflect.MakeSlice(into.Type(), len(from), len(from)))
	for i, element := range from {
		if !fill(element, into.Index(i)) {
			return false
		}
	}
	return true
}

func fillStruct(from map[string]any, into reflect.Value) bool {
	for _, field := range fieldsOf(into.Type()) {
		if value := from[field.key]; value != nil && !fill(value, into.FieldByIndex(field.index)) {
			return false
		}
	}
	return true
}

type keyedField struct {
	key   string
	index []int
}

var fieldsByType sync.Map

// fieldsOf is [format.FieldsOf] as a list, which is faster to go through.
func fieldsOf(structure reflect.Type) []keyedField {
	if known, isKnown := fieldsByType.Load(structure); isKnown {
		return known.([]keyedField)
	}
	var fields []keyedField
	for key, field := range format.FieldsOf(structure) {
		fields = append(fields, keyedField{key, field.Index})
	}
	fieldsByType.Store(structure, fields)
	return fields
}

// field returns the mapping at a path, or nil.
func field(object map[string]any, path ...string) map[string]any {
	for _, key := range path {
		object, _ = object[key].(map[string]any)
	}
	return object
}

// textAt returns the text at a key, or "".
func textAt(object map[string]any, key string) string {
	text, _ := object[key].(string)
	return text
}
