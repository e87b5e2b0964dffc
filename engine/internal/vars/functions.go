package vars

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/Masterminds/sprig/v3"
	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/builtin"
	"github.com/ohler55/ojg/jp"
)

// run evaluates code, which can use the functions and the nested variables.
func (s *Scope) run(code string, variables map[string]any) (any, error) {
	env := s.functions(code)
	maps.Copy(env, variables)
	program, err := expr.Compile(code, expr.Env(env))
	if err != nil {
		return nil, err
	}
	return expr.Run(program, env)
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
