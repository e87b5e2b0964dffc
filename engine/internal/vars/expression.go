package vars

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/Masterminds/sprig/v3"
	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/builtin"
	"github.com/ohler55/ojg/jp"
)

// EvalBool evaluates an expression that must be true or false.
func (s *Scope) EvalBool(code string) (bool, error) {
	value, err := s.eval(code)
	if err != nil {
		return false, err
	}
	result, ok := value.(bool)
	if !ok {
		return false, fmt.Errorf("expression '%s' gives %v, not true or false", code, value)
	}
	return result, nil
}

// EvalText evaluates an expression. A result that is not a string is given as JSON.
func (s *Scope) EvalText(code string) (string, error) {
	value, err := s.eval(code)
	if text, ok := value.(string); ok || err != nil {
		return text, err
	}
	return JSON(value), nil
}

func (s *Scope) eval(code string) (any, error) {
	env := s.environment(code)
	var value any
	program, err := expr.Compile(code, expr.Env(env))
	if err == nil {
		value, err = expr.Run(program, env)
	}
	if err == nil && value != nil {
		return value, nil
	}
	for _, ref := range Siblings(code) {
		if _, ok := s.Lookup(ref.Kind + "." + ref.Name + "." + ref.Field); !ok && strings.HasPrefix(ref.Field, "outputs.") {
			return nil, &UnresolvedError{ref}
		}
	}
	if err == nil {
		err = errors.New("it has no value")
	}
	return nil, fmt.Errorf("unable to evaluate expression '%s': %w", code, err)
}

// Siblings finds the references to steps and tasks in text, whether written steps.a.x or steps['a'].x.
func Siblings(text string) []Sibling {
	dotted := strings.NewReplacer(`['`, ".", `["`, ".", `[\"`, ".", `']`, "", `"]`, "", `\"]`, "", "?.", ".").Replace(text)
	var refs []Sibling
	for _, path := range strings.FieldsFunc(dotted, func(r rune) bool { return r != '.' && !isNameRune(r) }) {
		if ref, ok := ParseSibling(path); ok {
			refs = append(refs, ref)
		}
	}
	return refs
}

func isNameRune(r rune) bool {
	return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func words(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return !isNameRune(r) })
}

// environment nests the variables that code may use, and adds the functions.
func (s *Scope) environment(code string) map[string]any {
	var chain []*Scope
	for outer := s; outer != nil; outer = outer.parent {
		chain = append(chain, outer)
	}
	flat, env := Values{}, s.functions(code)
	for _, scope := range slices.Backward(chain) {
		maps.Copy(flat, scope.values)
		if scope.sibling == nil {
			continue
		}
		for _, word := range words(code) {
			values := scope.sibling(word)
			if len(values) > 0 { // so that a missing output is nil, which ?? can replace
				branch(env, []string{scope.kind, word, "outputs", "parameters"})
			}
			maps.Copy(flat, values)
		}
	}
	for name, value := range flat {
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

// sprigFunctions leaves out those that would let a workflow read the engine's environment or use its network.
var sprigFunctions = sync.OnceValue(func() map[string]any {
	functions := sprig.GenericFuncMap()
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(functions, name)
	}
	return functions
})

func (s *Scope) functions(code string) map[string]any {
	now := func() time.Time { return s.now }
	env := map[string]any{"asInt": builtin.Int, "asFloat": builtin.Float, "toJson": JSON[any], "jsonpath": query, "now": now}
	if strings.Contains(code, "sprig") {
		functions := maps.Clone(sprigFunctions())
		functions["now"] = now
		env["sprig"] = functions
	}
	return env
}

func query(document, path string) (any, error) {
	var data any
	if err := json.Unmarshal([]byte(document), &data); err != nil {
		return nil, fmt.Errorf("jsonpath: %w", err)
	}
	parsed, err := jp.ParseString(path)
	if err != nil {
		return nil, fmt.Errorf("jsonpath: %w", err)
	}
	matches := parsed.Get(data)
	switch {
	case !parsed.Normal(): // a filter, slice or wildcard gives a list
		return append([]any{}, matches...), nil
	case len(matches) == 0:
		return nil, fmt.Errorf("jsonpath: nothing is at %s", path)
	}
	return matches[0], nil
}
