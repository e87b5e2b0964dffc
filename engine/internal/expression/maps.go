package expression

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// inKeyOrder redoes a builtin that lists a map. It leaves the result of any other as it is.
func inKeyOrder(builtin string, operand, result any) any {
	if builtin != "keys" && builtin != "values" && builtin != "toPairs" {
		return result
	}
	type entry struct {
		order      string
		key, value any
	}
	var entries []entry
	for key, value := range reflect.ValueOf(operand).Seq2() {
		entries = append(entries, entry{fmt.Sprintf("%v\x00%[1]T", key.Interface()), key.Interface(), value.Interface()})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.order, b.order) })
	keys, values, pairs := make([]any, len(entries)), make([]any, len(entries)), make([][2]any, len(entries))
	for i, e := range entries {
		keys[i], values[i], pairs[i] = e.key, e.value, [2]any{e.key, e.value}
	}
	return map[string]any{"keys": keys, "values": values, "toPairs": pairs}[builtin]
}

// mapFunctions stand in for those of sprig that show the order of a map, or that could follow one round for ever.
func mapFunctions() map[string]any {
	type dict = map[string]any
	functions := dict{
		"keys": func(dicts ...dict) []string {
			keys := []string{}
			for _, d := range dicts {
				keys = append(keys, slices.Sorted(maps.Keys(d))...)
			}
			return keys
		},
		"values": func(d dict) any { return inKeyOrder("values", d, nil) },
	}
	// A source that holds the destination would make it hold itself in the middle of the merge. A copy cannot.
	deepCopy := stock()["deepCopy"].(func(any) any)
	for _, name := range []string{"Merge", "MergeOverwrite"} {
		merge := stock()["must"+name].(func(dict, ...dict) (any, error))
		safely := func(into dict, sources ...dict) (any, error) { return merge(into, deepCopy(sources).([]dict)...) }
		functions["must"+name], functions[withoutMust("must"+name)] = safely, safely
	}
	return functions
}
