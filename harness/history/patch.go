package history

import (
	"maps"
	"reflect"
	"slices"
)

// These are JSON merge patches (RFC 7386) on decoded objects. The libraries work on bytes, so each patch would cost a whole object.

// MergePatch returns the patch that turns before into after. It shares values with after.
// It is nil if they are the same.
func MergePatch(before, after map[string]any) (patch map[string]any) {
	set := func(key string, value any) {
		if patch == nil {
			patch = map[string]any{}
		}
		patch[key] = value
	}
	kept := 0
	for key, value := range after {
		old := before[key]
		if old != nil && value != nil {
			kept++
		}
		object, isObject := value.(map[string]any)
		if oldObject, wasObject := old.(map[string]any); isObject && wasObject {
			if inner := MergePatch(oldObject, object); inner != nil {
				set(key, inner)
			}
		} else if value != nil && !equal(old, value) {
			set(key, value)
		}
	}
	if kept < len(before) {
		for key, old := range before {
			if old != nil && after[key] == nil {
				set(key, nil)
			}
		}
	}
	return patch
}

// equal is reflect.DeepEqual, made fast for decoded JSON.
func equal(a, b any) bool {
	switch a := a.(type) {
	case string, bool, int64, nil:
		return a == b
	case []any:
		b, isList := b.([]any)
		return isList && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.EqualFunc(a, b, equal))
	case map[string]any:
		b, isObject := b.(map[string]any)
		return isObject && maps.EqualFunc(a, b, equal)
	}
	return reflect.DeepEqual(a, b)
}

// ApplyPatch changes object, which may be nil, and returns it. The result shares
// lists with the patch, but no maps that a later ApplyPatch would change.
func ApplyPatch(object, patch map[string]any) map[string]any {
	if object == nil {
		object = make(map[string]any, len(patch))
	}
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(object, key)
		case map[string]any:
			inner, _ := object[key].(map[string]any)
			object[key] = ApplyPatch(inner, value)
		default:
			object[key] = value
		}
	}
	return object
}
