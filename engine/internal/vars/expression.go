package vars

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/wfconform/wfconform/engine/internal/expression"
)

// EvalBool evaluates an expression that must be true or false.
func (s *Scope) EvalBool(code string) (bool, error) {
	value, err := s.Eval(code)
	if err != nil {
		return false, err
	}
	result, ok := value.(bool)
	if !ok {
		return false, fmt.Errorf("expression '%s' gives %v, not true or false", code, value)
	}
	return result, nil
}

// evalText evaluates an expression. A result that is not a string is given as JSON.
func (s *Scope) evalText(code string) (string, error) {
	value, err := s.Eval(code)
	if err != nil {
		return "", err
	}
	return expression.Text(value)
}

// Eval evaluates an expression, which must have a value.
func (s *Scope) Eval(code string) (any, error) {
	value, err := s.evaluator.Evaluate(code, s.environment(code))
	if err == nil && value != nil {
		return value, nil
	}
	for _, ref := range Siblings(code) {
		_, exists := s.Lookup(ref.Kind + "." + ref.Name + ".status")
		if _, ok := s.Lookup(ref.Kind + "." + ref.Name + "." + ref.Field); !exists || !ok && strings.HasPrefix(ref.Field, "outputs.") {
			return nil, &UnresolvedError{ref}
		}
	}
	if slices.ContainsFunc(paths(code), s.LacksGlobal) {
		err = ErrUnsetGlobal
	} else if err == nil {
		err = errors.New("it has no value")
	}
	return nil, fmt.Errorf("unable to evaluate expression '%s': %w", code, err)
}

// AbsentInExpressions finds the variables of steps and tasks that have no value, in those {{=expressions}} of text that have no ?? or ?. for that case.
func (s *Scope) AbsentInExpressions(text string) (absent []Sibling) {
	for _, part := range strings.Split(text, "{{=")[1:] {
		code, _, _ := strings.Cut(part, "}}")
		if strings.Contains(code, "??") || strings.Contains(code, "?.") {
			continue
		}
		for _, ref := range Siblings(code) {
			isMap := ref.Field == "outputs" || ref.Field == "outputs.parameters"
			if _, ok := s.Lookup(ref.Kind + "." + ref.Name + "." + ref.Field); !ok && !isMap {
				absent = append(absent, ref)
			}
		}
	}
	return absent
}

// withDots turns steps['a'].x into steps.a.x.
var withDots = strings.NewReplacer(`['`, ".", `["`, ".", `[\"`, ".", `']`, "", `"]`, "", `\"]`, "", "?.", ".")

// Siblings finds the references to steps and tasks in text, whether written steps.a.x or steps['a'].x.
func Siblings(text string) []Sibling {
	var refs []Sibling
	for _, path := range paths(text) {
		if ref, ok := ParseSibling(path); ok {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Refers reports whether text names a variable, in a tag or an expression.
func Refers(text, name string) bool { return slices.Contains(paths(text), name) }

func paths(text string) []string {
	return strings.FieldsFunc(withDots.Replace(text), func(r rune) bool { return r != '.' && !isNameRune(r) })
}

func isNameRune(r rune) bool {
	return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func words(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return !isNameRune(r) })
}

// environment nests the variables that code may use.
func (s *Scope) environment(code string) map[string]any {
	var chain []*Scope
	for outer := s; outer != nil; outer = outer.parent {
		chain = append(chain, outer)
	}
	flat, env := Values{}, map[string]any{}
	for _, scope := range slices.Backward(chain) {
		if scope.hidesAttempt {
			maps.DeleteFunc(flat, func(name, _ string) bool { return scope.hides(name) })
		}
		maps.Copy(flat, scope.values)
		if scope.sibling == nil {
			continue
		}
		for _, word := range words(code) {
			values := scope.sibling(word)
			if len(values) > 0 { // so that a missing output is nil, which ?? can replace
				branch(env, []string{scope.kind, word, "outputs", "parameters"})
				if strings.Contains(code, "artifacts") {
					branch(env, []string{scope.kind, word, "outputs", "artifacts"})
				}
			}
			maps.Copy(flat, values)
		}
	}
	for name, value := range flat {
		if root, _, _ := strings.Cut(name, "."); !strings.Contains(code, root) && !strings.Contains(code, "$env") || strings.HasSuffix(name, HiddenSuffix) {
			continue
		}
		path := strings.Split(name, ".")
		parent, leaf := branch(env, path[:len(path)-1]), path[len(path)-1]
		if children, _ := parent[leaf].(map[string]any); len(children) == 0 {
			parent[leaf] = value
		}
	}
	return env
}

// branch returns the map at path, making it if need be. Of item and item.key, the longer name wins.
func branch(tree map[string]any, path []string) map[string]any {
	for _, key := range path {
		child, ok := tree[key].(map[string]any)
		if !ok {
			child = map[string]any{}
			tree[key] = child
		}
		tree = child
	}
	return tree
}
