package format

import (
	"encoding/json"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"go.yaml.in/yaml/v3"
)

// ValueAs is Value with each scalar given the type of its field in shape, so that
// quoting a number, or leaving text bare, changes nothing. What shape does not
// describe, or cannot hold, stays as Value has it.
func (d Document) ValueAs(shape reflect.Type) any { return typed(d.node, shape) }

// looseTime is RFC 3339 as other programs print it: with a space for the T, or no colon in the offset.
var looseTime = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[ T]([\d:.]+) ?(?:(Z)|([+-]\d\d):?(\d\d))$`)

func strictTime(text string) string {
	return strings.Replace(looseTime.ReplaceAllString(text, "${1}T$2$3$4:$5"), "Z:", "Z", 1)
}

func typed(node *yaml.Node, shape reflect.Type) any {
	for shape != nil && shape.Kind() == reflect.Pointer {
		shape = shape.Elem()
	}
	if shape == reflect.TypeFor[time.Time]() && node.Kind == yaml.ScalarNode && !isNull(node) {
		return strictTime(node.Value)
	}
	if shape == nil || isNull(node) || reflect.PointerTo(shape).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return value(node)
	}
	switch kind := shape.Kind(); {
	case node.Kind == yaml.ScalarNode:
		// A bare number keeps kubectl's reading, in which a file mode such as 0644 is octal.
		if whole, isWhole := scalar(node).(int64); isWhole && kind != reflect.String {
			return whole
		}
		if converted := scalarAs(node.Value, shape); converted != nil {
			return converted
		}
	case node.Kind == yaml.SequenceNode && kind == reflect.Slice:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			list[i] = typed(resolve(item), shape.Elem())
		}
		return list
	case node.Kind == yaml.MappingNode && (kind == reflect.Map || kind == reflect.Struct):
		object := map[string]any{}
		for _, entry := range entries(node) {
			object[entry.key.Value] = typed(entry.value, shapeAt(shape, entry.key.Value))
		}
		return object
	}
	return value(node)
}

func shapeAt(shape reflect.Type, key string) reflect.Type {
	if shape.Kind() == reflect.Map {
		return shape.Elem()
	}
	return fieldsOf(shape)[key].Type
}

// scalarAs reads text as a string, bool, int64 or float64 to suit shape, or returns nil.
func scalarAs(text string, shape reflect.Type) any {
	zero, word := reflect.Zero(shape), strings.TrimSpace(text)
	switch {
	case shape.Kind() == reflect.String:
		return text
	case shape.Kind() == reflect.Bool:
		if truth, ok := scalar(&yaml.Node{Kind: yaml.ScalarNode, Value: word}).(bool); ok {
			return truth
		}
	case zero.CanFloat():
		if number, err := strconv.ParseFloat(word, 64); err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) {
			return number
		}
	case zero.CanInt() || zero.CanUint():
		if whole, err := strconv.ParseInt(word, 10, 64); err == nil {
			return whole
		}
		// Some programs write every number as a fraction.
		if number, err := strconv.ParseFloat(word, 64); err == nil && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			return int64(number)
		}
	}
	return nil
}

var structFields sync.Map

// fieldsOf gives a struct's fields by their json tags.
func fieldsOf(shape reflect.Type) map[string]reflect.StructField {
	cached, _ := structFields.Load(shape)
	fields, isCached := cached.(map[string]reflect.StructField)
	if isCached {
		return fields
	}
	fields = map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(shape) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			fields[name] = field
		}
	}
	structFields.Store(shape, fields)
	return fields
}
