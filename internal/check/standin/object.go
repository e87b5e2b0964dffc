package standin

import (
	"maps"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
)

// Copy shares nothing with the object.
func Copy(object Object) Object {
	return format.MapStrings(object, func(text string) string { return text }).(Object)
}

// Objects returns a value that is an object, or those in a list, however deep.
func Objects(value any) (found []Object) {
	switch value := value.(type) {
	case Object:
		return []Object{value}
	case []any:
		for _, element := range value {
			found = append(found, Objects(element)...)
		}
	}
	return found
}

// at is nil where there is no object.
func at(object Object, path ...string) Object {
	for _, key := range path {
		object, _ = object[key].(Object)
	}
	return object
}

func text(value any) string {
	written, _ := value.(string)
	return written
}

// firstOf returns the first value that is set.
func firstOf(values ...any) any {
	if i := slices.IndexFunc(values, func(value any) bool { return value != nil }); i >= 0 {
		return values[i]
	}
	return nil
}

func nameOf(manifest Object) string { return text(at(manifest, "metadata")["name"]) }

func keep(object Object, keys ...string) {
	maps.DeleteFunc(object, func(key string, value any) bool { return value == nil || !slices.Contains(keys, key) })
}

func named(list any, name string) Object {
	all := Objects(list)
	if i := slices.IndexFunc(all, func(entry Object) bool { return entry["name"] == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// Add appends to the list at a path, and makes what is missing on the way.
func Add(object Object, entry Object, path ...string) {
	for _, key := range path[:len(path)-1] {
		if at(object, key) == nil {
			object[key] = Object{}
		}
		object = at(object, key)
	}
	list, _ := object[path[len(path)-1]].([]any)
	object[path[len(path)-1]] = append(list, entry)
}

func appendNew(list []string, entries ...string) []string {
	for _, entry := range entries {
		if !slices.Contains(list, entry) {
			list = append(list, entry)
		}
	}
	return list
}

func stepsOf(template Object) []Object {
	return Objects([]any{template["steps"], at(template, "dag")["tasks"]})
}

// hooksOf takes a spec or a step, and sorts by name.
func hooksOf(owner Object) (hooks []Object) {
	for _, name := range slices.Sorted(maps.Keys(at(owner, "hooks"))) {
		hooks = append(hooks, Objects(at(owner, "hooks")[name])...)
	}
	return hooks
}

// EachTemplate visits those of a spec, the inline ones too. Such a one goes by the name of its step.
func EachTemplate(spec Object, visit func(name string, template Object)) {
	var enter func(name string, template Object)
	enter = func(name string, template Object) {
		visit(name, template)
		for _, step := range stepsOf(template) {
			if inline := at(step, "inline"); inline != nil {
				enter(text(step["name"]), inline)
			}
		}
	}
	for _, template := range Objects(spec["templates"]) {
		enter(text(template["name"]), template)
	}
}

// eachCall visits the steps, tasks and hooks of a spec. The template is nil for the spec's own hooks.
func eachCall(spec Object, visit func(template, call Object)) {
	for _, hook := range hooksOf(spec) {
		visit(nil, hook)
	}
	EachTemplate(spec, func(_ string, template Object) {
		for _, step := range stepsOf(template) {
			for _, call := range append(hooksOf(step), step) {
				visit(template, call)
			}
		}
	})
}
