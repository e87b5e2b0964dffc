package scenario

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
