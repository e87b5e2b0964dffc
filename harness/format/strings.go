package format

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
