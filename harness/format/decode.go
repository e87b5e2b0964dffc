package format

import (
	"encoding"
	"maps"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Decode fills the struct that into points to, by its json tags, and returns
// every problem, unknown fields among them. The field's type decides how a
// scalar is read, so quoting a number or leaving a string bare changes nothing.
func (d Document) Decode(into any) Problems {
	dec := decoder{file: d.file}
	dec.decode(d.node, reflect.ValueOf(into).Elem())
	return dec.problems
}

type decoder struct {
	file     string
	problems Problems
}

func (d *decoder) fail(node *yaml.Node, format string, args ...any) {
	d.problems.Add(Position{d.file, node.Line, node.Column}, format, args...)
}

func (d *decoder) decode(node *yaml.Node, into reflect.Value) {
	if into.Kind() == reflect.Pointer {
		// `retry:` with nothing after it means `retry: {}`.
		if isNull(node) && into.Type().Elem().Kind() != reflect.Struct {
			return
		}
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	if text, ok := into.Addr().Interface().(encoding.TextUnmarshaler); ok {
		if d.is(node, yaml.ScalarNode, "text") {
			if err := text.UnmarshalText([]byte(node.Value)); err != nil {
				d.fail(node, "%v", err)
			}
		}
		return
	}
	if isNull(node) {
		return
	}
	switch into.Kind() {
	case reflect.Interface:
		into.Set(reflect.ValueOf(value(node)))
	case reflect.Struct:
		d.structure(node, into)
	case reflect.Map:
		d.mapping(node, into)
	case reflect.Slice:
		d.list(node, into)
	default:
		d.scalar(node, into)
	}
}

func (d *decoder) is(node *yaml.Node, kind yaml.Kind, name string) bool {
	if node.Kind != kind {
		d.fail(node, "expected %s here", name)
	}
	return node.Kind == kind
}

func (d *decoder) structure(node *yaml.Node, into reflect.Value) {
	if !d.is(node, yaml.MappingNode, "a mapping of keys to values") {
		return
	}
	fields := fieldsOf(into.Type())
	for _, entry := range entries(node) {
		field, known := fields[entry.key.Value]
		if !known {
			d.fail(entry.key, "unknown field %q%s", entry.key.Value, Suggest(entry.key.Value, slices.Collect(maps.Keys(fields))))
		} else if !isNull(entry.value) || field.Type.Kind() == reflect.Pointer {
			d.decode(entry.value, into.FieldByIndex(field.Index))
		}
	}
}

func (d *decoder) mapping(node *yaml.Node, into reflect.Value) {
	if !d.is(node, yaml.MappingNode, "a mapping of keys to values") {
		return
	}
	into.Set(reflect.MakeMap(into.Type()))
	for _, entry := range entries(node) {
		item := reflect.New(into.Type().Elem()).Elem()
		d.decode(entry.value, item)
		into.SetMapIndex(reflect.ValueOf(entry.key.Value).Convert(into.Type().Key()), item)
	}
}

func (d *decoder) list(node *yaml.Node, into reflect.Value) {
	if !d.is(node, yaml.SequenceNode, "a list") {
		return
	}
	into.Set(reflect.MakeSlice(into.Type(), len(node.Content), len(node.Content)))
	for i, item := range node.Content {
		d.decode(resolve(item), into.Index(i))
	}
}

func (d *decoder) scalar(node *yaml.Node, into reflect.Value) {
	if !d.is(node, yaml.ScalarNode, "a single value") {
		return
	}
	read := scalarAs(node.Value, into.Type())
	whole, isWhole := read.(int64)
	switch {
	case isWhole && into.CanInt() && !into.OverflowInt(whole), isWhole && into.CanUint() && whole >= 0 && !into.OverflowUint(uint64(whole)), !isWhole && read != nil:
		into.Set(reflect.ValueOf(read).Convert(into.Type()))
	case into.Kind() == reflect.Bool:
		d.fail(node, "expected true or false, not %q", node.Value)
	case into.CanFloat():
		d.fail(node, "expected a number, not %q", node.Value)
	default:
		d.fail(node, "expected a whole number, not %q", node.Value)
	}
}
