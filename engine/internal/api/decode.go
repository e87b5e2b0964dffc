package api

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	strictjson "sigs.k8s.io/json"
)

// Decode reads raw into a T. If raw sets fields that T lacks, it returns the rest of the value and an
// [*UnsupportedError], whose paths start with path. A field with an empty value, such as {}, is not set.
func Decode[T any](raw json.RawMessage, path string) (*T, error) {
	value := new(T)
	if len(raw) == 0 {
		return value, nil
	}
	// Each pass decodes its spec, and nearly every spec has only known fields.
	if unknown, err := strictjson.UnmarshalStrict(raw, value, strictjson.DisallowUnknownFields); err == nil && len(unknown) == 0 {
		return value, nil
	}
	var tree any
	value = new(T)
	if err := json.Unmarshal(raw, &tree); err != nil {
		return nil, fmt.Errorf("cannot decode %s: %w", path, err)
	}
	if err := json.Unmarshal(raw, value); err != nil {
		return nil, fmt.Errorf("cannot decode %s: %w", path, err)
	}
	finder := unknownFinder{structs: map[reflect.Type]map[string]reflect.Type{}}
	finder.visit(tree, reflect.TypeFor[T](), path)
	if len(finder.unknown) > 0 {
		return value, &UnsupportedError{Fields: finder.unknown}
	}
	return value, nil
}

// unknownFinder walks decoded JSON beside the type that it was decoded into.
type unknownFinder struct {
	structs map[reflect.Type]map[string]reflect.Type
	unknown []string
}

func (f *unknownFinder) visit(value any, t reflect.Type, path string) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return
	}
	switch value := value.(type) {
	case []any:
		for i, element := range value {
			f.visit(element, t.Elem(), path+"["+strconv.Itoa(i)+"]")
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if field := f.fieldType(t, key); field != nil {
				f.visit(value[key], field, path+"."+key)
			} else if !isEmpty(value[key]) {
				f.unknown = append(f.unknown, path+"."+key)
			}
		}
	}
}

func (f *unknownFinder) fieldType(t reflect.Type, key string) reflect.Type {
	if t.Kind() == reflect.Map {
		return t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	if f.structs[t] == nil {
		f.structs[t] = map[string]reflect.Type{}
		addFields(f.structs[t], t)
	}
	return f.structs[t][key]
}

func addFields(fields map[string]reflect.Type, t reflect.Type) {
	for i := range t.NumField() {
		field := t.Field(i)
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" && field.Anonymous {
			addFields(fields, field.Type)
		} else if name != "" && name != "-" {
			fields[name] = field.Type
		}
	}
}

// isEmpty does not look inside an object: in affinity: {nodeAntiAffinity: {}}, the key is the setting.
func isEmpty(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false
}
