package format

import (
	"iter"
	"strings"
)

// Within yields all that decoded JSON holds, at any depth and in no fixed order, each with its key.
// The value itself comes too. Like the elements of a list, it has the empty key.
func Within(value any) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) { walk("", value, yield) }
}

func walk(key string, value any, yield func(string, any) bool) bool {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			if !walk("", element, yield) {
				return false
			}
		}
	case map[string]any:
		for key, inner := range value {
			if !walk(key, inner, yield) {
				return false
			}
		}
	}
	return yield(key, value)
}

// Mentions reports whether any string value in decoded JSON has the text in it.
func Mentions(value any, text string) bool {
	for _, inner := range Within(value) {
		if written, isString := inner.(string); isString && strings.Contains(written, text) {
			return true
		}
	}
	return false
}

// MapStrings returns a copy of decoded JSON with every string value changed. Keys stay, as they are its structure.
func MapStrings(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		changed := make([]any, len(value))
		for i, element := range value {
			changed[i] = MapStrings(element, change)
		}
		return changed
	case map[string]any:
		changed := make(map[string]any, len(value))
		for key, inner := range value {
			changed[key] = MapStrings(inner, change)
		}
		return changed
	}
	return value
}
