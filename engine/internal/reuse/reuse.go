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

// Bytes is a cheap key for bytes that nobody changes. Equal bytes in another place have another key.
type Bytes struct {
	first  *byte
	length int
}

// BytesOf returns the key of data.
func BytesOf(data []byte) Bytes {
	if len(data) == 0 {
		return Bytes{}
	}
	return Bytes{&data[0], len(data)}
}

// Leave keeps one value of a type for Take.
func Leave[T any](t Table, value T) {
	if t != nil {
		t[key{result: reflect.TypeFor[T]()}] = value
	}
}

// Take removes and returns what was left, which the caller may therefore change. It is the zero value if there is none.
func Take[T any](t Table) T {
	k := key{result: reflect.TypeFor[T]()}
	value, _ := t[k].(T)
	delete(t, k)
	return value
}
