package scenario

import "strings"

// visit calls see for every entry of every mapping below value. A path joins
// the keys on the way with dots, starts with one, and leaves out list indexes.
func visit(value any, path string, see func(path string, parent map[string]any, key string)) {
	switch value := value.(type) {
	case map[string]any:
		for key := range value {
			see(path+"."+key, value, key)
			visit(value[key], path+"."+key, see)
		}
	case []any:
		for _, element := range value {
			visit(element, path, see)
		}
	}
}

// replaceInTexts changes every text below value in place, and returns the value.
func replaceInTexts(value any, old, replacement string) any {
	switch value := value.(type) {
	case string:
		return strings.ReplaceAll(value, old, replacement)
	case map[string]any:
		for key, entry := range value {
			value[key] = replaceInTexts(entry, old, replacement)
		}
	case []any:
		for i, element := range value {
			value[i] = replaceInTexts(element, old, replacement)
		}
	}
	return value
}
