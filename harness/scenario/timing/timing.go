// Package timing reads, writes and evaluates a scenario's time expressions, such as
//
//	created(a(1)) <= ended(a(0)) + 2*3s + 2*reaction
package timing

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Point names a moment: a mark, or an event of a Workflow, a node or a pod.
type Point struct {
	Name string
	// Of is the node's address or the Workflow's alias, where Name is an event.
	Of string
}

// Time is a Point and a distance from it.
type Time struct {
	From Point
	// Offset is stretched by the scale.
	Offset time.Duration
	// Reactions counts the target's reaction times to add.
	Reactions int

	spelling spelling
}

// Bound says that Subject is not before, or not after, Limit.
type Bound struct {
	Subject  Point
	NotAfter bool
	Limit    Time

	spelling spelling
}

// Order says that each Point is not before the one to its left.
type Order []Point

func (p Point) String() string {
	if p.Of == "" {
		return p.Name
	}
	return p.Name + "(" + p.Of + ")"
}

// spelling is how a file put an expression. Messages quote it, and targets store those.
type spelling struct{ written, plain string }

// of gives the file's words, unless the expression has been changed since, or was never in one.
func (s spelling) of(plain string) string {
	if plain == s.plain {
		return s.written
	}
	return plain
}

func (t Time) String() string  { return t.spelling.of(t.plain()) }
func (b Bound) String() string { return b.spelling.of(b.plain()) }

func (o Order) String() string {
	points := make([]string, len(o))
	for i, point := range o {
		points[i] = point.String()
	}
	return strings.Join(points, " < ")
}

func (t Time) plain() string {
	text, signs := t.From.String(), map[bool]string{false: " + ", true: " - "}
	switch length := t.Offset.Abs(); {
	case length >= time.Millisecond:
		text += signs[t.Offset < 0] + length.String()
	case length > 0: // The notation has no smaller unit.
		text += signs[t.Offset < 0] + strconv.FormatFloat(float64(length)/float64(time.Millisecond), 'f', -1, 64) + "ms"
	}
	switch count := max(t.Reactions, -t.Reactions); {
	case count == 1:
		text += signs[t.Reactions < 0] + "reaction"
	case count > 1:
		text += fmt.Sprintf("%s%d*reaction", signs[t.Reactions < 0], count)
	}
	return text
}

func (b Bound) plain() string {
	if b.NotAfter {
		return b.Subject.String() + " <= " + b.Limit.plain()
	}
	return b.Subject.String() + " >= " + b.Limit.plain()
}

// MarshalText writes what UnmarshalText reads.
func (t Time) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// MarshalText writes what UnmarshalText reads.
func (b Bound) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// MarshalText writes what UnmarshalText reads.
func (o Order) MarshalText() ([]byte, error) { return []byte(o.String()), nil }
