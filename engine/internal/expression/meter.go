package expression

import (
	"fmt"
	"reflect"
)

// Work is counted, not timed, so that a refusal is the same on every machine. A step is about one byte read or written.
const (
	longestCode   = 1 << 20
	largestValue  = 16 << 20
	largestResult = 4 << 20
	deepestValue  = 1000
	mostWork      = 100_000_000
	// These two bound all the expressions of an Evaluator, since a loop repeats one many times.
	mostWorkInAll    = 10 * mostWork
	mostResultsInAll = 256 << 20

	// itemBytes is what an item of a list or a map counts as, besides its content.
	itemBytes = 16
)

type limitError string

func (e limitError) Error() string { return string(e) }

var (
	errTooLarge = limitError(fmt.Sprintf("a value passes the limit of %d MiB, with each item of a list counted as %d bytes", largestValue>>20, itemBytes))
	errTooDeep  = limitError(fmt.Sprintf("a value holds itself, or passes the limit of %d levels of nesting", deepestValue))
	errTooSlow  = limitError(fmt.Sprintf("it passes the limit of %d million steps of work", mostWork/1_000_000))
)

// cost is what an operation is about to take, beyond reading its operands. Floats do not overflow.
type cost struct{ bytes, work float64 }

type meter struct {
	work, workInAll float64
	resultsInAll    int
}

func (m *meter) spend(c cost) error {
	switch {
	case c.bytes > largestValue:
		return errTooLarge
	case m.work+c.bytes+c.work > mostWork:
		return errTooSlow
	case m.workInAll > mostWorkInAll:
		return limitError(fmt.Sprintf("the workflow's expressions together pass the limit of %d million steps of work at one time", mostWorkInAll/1_000_000))
	}
	m.work += c.bytes + c.work
	m.workInAll += c.bytes + c.work
	return nil
}

// read charges for going through values. What they share counts each time, as it would when written out.
func (m *meter) read(values ...any) error {
	var s scale
	for _, value := range values {
		s.add(reflect.ValueOf(value), 0)
	}
	if err := s.err(); err != nil {
		m.workInAll += largestValue
		return err
	}
	return m.spend(cost{work: float64(s.bytes)})
}

// deliver accounts for an expression's result, which the workflow will keep.
func (m *meter) deliver(value any) error {
	s := weigh(value)
	if m.resultsInAll += s.bytes; m.resultsInAll > mostResultsInAll {
		return limitError(fmt.Sprintf("the workflow's expressions together pass the limit of %d MiB of results at one time", mostResultsInAll>>20))
	}
	if s.bytes > largestResult {
		return limitError(fmt.Sprintf("its result passes the limit of %d MiB", largestResult>>20))
	}
	return s.err()
}

// scale adds up the size of values, and stops at a limit.
type scale struct {
	bytes   int
	tooDeep bool
}

func weigh(value any) scale {
	var s scale
	s.add(reflect.ValueOf(value), 0)
	return s
}

func (s *scale) err() error {
	switch {
	case s.tooDeep:
		return errTooDeep
	case s.bytes > largestValue:
		return errTooLarge
	}
	return nil
}

func (s *scale) add(value reflect.Value, depth int) {
	if s.tooDeep = s.tooDeep || depth > deepestValue; s.tooDeep {
		return
	}
	switch value.Kind() {
	case reflect.Interface:
		s.add(value.Elem(), depth)
	case reflect.String:
		s.bytes += value.Len()
	case reflect.Slice, reflect.Array:
		s.bytes += value.Len() * (itemBytes + depth) // Depth is for the indentation of JSON.
		for i := 0; i < value.Len() && s.bytes <= largestValue && !s.tooDeep; i++ {
			s.add(value.Index(i), depth+1)
		}
	case reflect.Map:
		s.bytes += value.Len() * (2*itemBytes + depth)
		for entry := value.MapRange(); entry.Next() && s.bytes <= largestValue && !s.tooDeep; {
			s.add(entry.Key(), depth+1)
			s.add(entry.Value(), depth+1)
		}
	}
}
