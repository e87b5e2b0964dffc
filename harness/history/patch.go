package history

import "reflect"

// These are JSON merge patches (RFC 7386) on decoded objects. The libraries work on bytes, so each patch would cost a whole object.

// MergePatch returns the patch that turns before into after. It shares values with after.
func MergePatch(before, after map[string]any) map[string]any {
	patch := map[string]any{}
	for key, old := range before {
		if old != nil && after[key] == nil {
			patch[key] = nil
		}
	}
	for key, value := range after {
		object, isObject := value.(map[string]any)
		oldObject, wasObject := before[key].(map[string]any)
		if isObject && wasObject {
			if inner := MergePatch(oldObject, object); len(inner) > 0 {
				patch[key] = inner
			}
		} else if value != nil && !reflect.DeepEqual(before[key], value) {
			patch[key] = value
		}
	}
	return patch
}

// ApplyPatch changes object, which may be nil, and returns it. The result shares
// lists with the patch, but no maps that a later ApplyPatch would change.
func ApplyPatch(object, patch map[string]any) map[string]any {
	if object == nil {
		object = map[string]any{}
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
