// Package reuse saves a pass from working out again what an earlier one did, such as the decoded spec.
package reuse

import "reflect"

// mostEntries bounds a table, since some inputs are new in every pass.
const mostEntries = 256

// Table holds the results of pure functions. Losing it changes nothing. A nil Table keeps nothing, and none is safe for concurrent use.
type Table map[key]any

type key struct {
	result reflect.Type
	input  any
}

// Of returns what compute gave before for this input and type of result, or else calls it. Errors are not kept.
// The result is shared, so nobody may change it.
func Of[Input comparable, Result any](t Table, input Input, compute func() (Result, error)) (Result, error) {
	k := key{reflect.TypeFor[Result](), input}
	if known, isKnown := t[k]; isKnown {
		return known.(Result), nil
	}
	result, err := compute()
	if len(t) >= mostEntries {
		clear(t)
	}
	if err == nil && t != nil {
		t[k] = result
	}
	return result, err
}
