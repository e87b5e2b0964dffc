// Package vars resolves {{variables}}, {{=expressions}} and when conditions.
package vars

import (
	"strings"

	"github.com/wfconform/wfconform/engine/internal/expression"
)

// Values maps full variable names, such as inputs.parameters.x, to values.
type Values map[string]string

// HiddenSuffix ends the name of a value that only [Scope.Lookup] finds. No tag can hold it, and no expression sees it.
const HiddenSuffix = "}}"

// Scope is a chain of variables, which shares the Values that it is given. An inner one hides an outer one of the same name.
type Scope struct {
	parent *Scope
	values Values
	// kind and sibling serve steps.NAME.* or tasks.NAME.* on demand, so that a scope costs nothing per step.
	kind      string
	sibling   func(name string) Values
	evaluator *expression.Evaluator
	// blanksGlobals makes the tag of a global output that nothing has set stand for empty text, and not for an error.
	blanksGlobals bool
	// hidesAttempt hides the parent's retries and lastRetry.
	hidesAttempt bool
}

// New returns an outermost scope.
func New(values Values, evaluator *expression.Evaluator) *Scope {
	return &Scope{values: values, evaluator: evaluator}
}

// With returns a scope that adds values to s.
func (s *Scope) With(values Values) *Scope {
	return &Scope{parent: s, values: values, evaluator: s.evaluator, blanksGlobals: s.blanksGlobals}
}

// WithSiblings returns a scope in which sibling supplies the variables that start with kind, a dot and a name.
func (s *Scope) WithSiblings(kind string, sibling func(name string) Values) *Scope {
	return &Scope{parent: s, kind: kind, sibling: sibling, evaluator: s.evaluator, blanksGlobals: s.blanksGlobals}
}

// WithBlankGlobals returns a scope for what must run although the step that was to set a global output never did.
func (s *Scope) WithBlankGlobals() *Scope {
	return &Scope{parent: s, evaluator: s.evaluator, blanksGlobals: true}
}

// WithoutAttempt returns a scope for a template that is retried itself, and so does not mean the attempt around it.
func (s *Scope) WithoutAttempt() *Scope {
	inner := s.With(nil)
	inner.hidesAttempt = true
	return inner
}

func (s *Scope) hides(name string) bool {
	return s.hidesAttempt && (name == "retries" || strings.HasPrefix(name, "lastRetry."))
}

// Lookup returns the value of a variable.
func (s *Scope) Lookup(name string) (string, bool) {
	for ; s != nil && !s.hides(name); s = s.parent {
		values := s.values
		if ref, ok := ParseSibling(name); ok && ref.Kind == s.kind {
			values = s.sibling(ref.Name)
		}
		if value, ok := values[name]; ok {
			return value, true
		}
	}
	return "", false
}

// LacksGlobal reports whether a variable is a global output that nothing has set.
func (s *Scope) LacksGlobal(name string) bool {
	if !strings.HasPrefix(name, "workflow.outputs.parameters.") {
		return false
	}
	_, ok := s.Lookup(name)
	return !ok
}

// Sibling is a reference to another step or task.
type Sibling struct {
	// Kind is "steps" or "tasks".
	Kind, Name string
	// Field is the rest, such as outputs.result.
	Field string
}

// ParseSibling splits a variable name such as steps.a.outputs.result.
func ParseSibling(name string) (Sibling, bool) {
	kind, rest, _ := strings.Cut(name, ".")
	sibling, field, ok := strings.Cut(rest, ".")
	return Sibling{Kind: kind, Name: sibling, Field: field}, ok && (kind == "steps" || kind == "tasks")
}

// UnresolvedError reports a reference to a step or task that has no such value.
type UnresolvedError struct {
	Sibling
}

func (e *UnresolvedError) Error() string {
	return "failed to resolve {{" + e.Kind + "." + e.Name + "." + e.Field + "}}"
}

// WithSiblingsOf returns a scope that adds the steps or tasks of another, made by WithSiblings, to s.
func (s *Scope) WithSiblingsOf(other *Scope) *Scope { return s.WithSiblings(other.kind, other.sibling) }
