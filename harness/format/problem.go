package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Position is a place in a file. Line and Column count from 1, and are 0 if unknown.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.File == "":
		return fmt.Sprintf("line %d", p.Line)
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Problem is something wrong at a place in a file.
type Problem struct {
	Position Position
	Message  string
}

// Problems is an error that reports everything found wrong, a line each.
type Problems []Problem

// Add records a problem.
func (p *Problems) Add(at Position, format string, args ...any) {
	*p = append(*p, Problem{at, fmt.Sprintf(format, args...)})
}

// At records a problem with a value.
func (p *Problems) At(value Document, format string, args ...any) {
	p.Add(value.Position(), format, args...)
}

// Err returns the problems in file order, or nil if there are none.
func (p Problems) Err() error {
	if len(p) == 0 {
		return nil
	}
	slices.SortStableFunc(p, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Position.File, b.Position.File), cmp.Compare(a.Position.Line, b.Position.Line))
	})
	return p
}

func (p Problems) Error() string {
	lines := make([]string, len(p))
	for i, problem := range p {
		lines[i] = strings.TrimPrefix(problem.Position.String()+": "+problem.Message, ": ")
	}
	return strings.Join(lines, "\n")
}

func problemAt(at Position, format string, args ...any) Problems {
	return Problems{{at, fmt.Sprintf(format, args...)}}
}
