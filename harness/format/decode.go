package format

import (
	"encoding"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Decode fills the struct that into points to, by its json tags, and returns
// every problem, unknown fields among them. The field's type decides how a
// scalar is read, so quoting a number or leaving a string bare changes nothing.
func (d Document) Decode(into any) Problems {
	var problems Problems
	problems.decode(d, reflect.ValueOf(into).Elem())
	return problems
}

func (p *Problems) decode(from Document, into reflect.Value) {
	if into.Kind() == reflect.Pointer {
		// `retry:` with nothing after it means `retry: {}`.
		if from.IsNull() && into.Type().Elem().Kind() != reflect.Struct {
			return
		}
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	text, isText := into.Addr().Interface().(encoding.TextUnmarshaler)
	switch kind, isSingle := into.Kind(), !from.IsMapping() && !from.IsList(); {
	case isText && !isSingle:
		p.At(from, "expected text here")
	case isText:
		if err := text.UnmarshalText([]byte(from.node.Value)); err != nil {
			p.At(from, "%v", err)
		}
	case from.IsNull():
	case kind == reflect.Interface:
		into.Set(reflect.ValueOf(from.Value()))
	case (kind == reflect.Struct || kind == reflect.Map) && !from.IsMapping():
		p.At(from, "expected a mapping of keys to values here")
	case kind == reflect.Struct:
		p.decodeStruct(from, into)
	case kind == reflect.Map:
		into.Set(reflect.MakeMap(into.Type()))
		for key, entry := range from.Entries() {
			item := reflect.New(into.Type().Elem()).Elem()
			p.decode(entry, item)
			into.SetMapIndex(reflect.ValueOf(key.node.Value).Convert(into.Type().Key()), item)
		}
	case kind == reflect.Slice && !from.IsList():
		p.At(from, "expected a list here")
	case kind == reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), len(from.node.Content), len(from.node.Content)))
		for i, item := range from.Items() {
			p.decode(item, into.Index(i))
		}
	case !isSingle:
		p.At(from, "expected a single value here")
	default:
		p.decodeScalar(from, into)
	}
}

func (p *Problems) decodeStruct(from Document, into reflect.Value) {
	fields := FieldsOf(into.Type())
	for key, entry := range from.Entries() {
		name := key.node.Value
		if field, known := fields[name]; !known {
			p.At(key, "unknown field %q%s", name, Suggest(name, slices.Collect(maps.Keys(fields))))
		} else if !entry.IsNull() || field.Type.Kind() == reflect.Pointer {
			p.decode(entry, into.FieldByIndex(field.Index))
		}
	}
}

func (p *Problems) decodeScalar(from Document, into reflect.Value) {
	if into.Kind() == reflect.String {
		into.SetString(from.String())
	} else if truth, ok := from.Bool(); ok && into.Kind() == reflect.Bool {
		into.SetBool(truth)
	} else if into.Kind() == reflect.Bool {
		p.At(from, "expected true or false, not %q", from)
	} else if whole, ok := from.Int(); ok && into.CanInt() && !into.OverflowInt(whole) {
		into.SetInt(whole)
	} else {
		p.At(from, "expected a whole number, not %q", from)
	}
}

var fieldsByType sync.Map

// FieldsOf gives a struct's fields by their json tags, with those of the structs that it inlines. The map is shared.
func FieldsOf(structure reflect.Type) map[string]reflect.StructField {
	if known, isKnown := fieldsByType.Load(structure); isKnown {
		return known.(map[string]reflect.StructField)
	}
	fields := map[string]reflect.StructField{}
	for field := range structure.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			fields[name] = field
		} else if name == "" && field.Anonymous && field.Type.Kind() == reflect.Struct {
			for name, inner := range FieldsOf(field.Type) {
				if _, isHidden := fields[name]; !isHidden {
					inner.Index = slices.Concat(field.Index, inner.Index)
					fields[name] = inner
				}
			}
		}
	}
	fieldsByType.Store(structure, fields)
	return fields
}
