package expression

import (
	"maps"
	"reflect"
	"strings"
	"sync"

	"github.com/Masterminds/sprig/v3"
)

// stock leaves out the functions that would let a workflow read the engine's environment or use its network.
var stock = sync.OnceValue(func() map[string]any {
	functions := sprig.GenericFuncMap()
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(functions, name)
	}
	return functions
})

func (e *Evaluator) sprigFunctions() map[string]any {
	if e.sprig == nil {
		e.sprig = maps.Clone(stock())
		maps.Copy(e.sprig, e.clockFunctions())
		maps.Copy(e.sprig, e.randomFunctions())
		maps.Copy(e.sprig, mapFunctions())
		for name, function := range e.sprig {
			if estimate := sprigCosts[withoutMust(name)]; estimate != nil {
				e.sprig[name] = e.guarded(function, estimate)
			}
		}
	}
	return maps.Clone(e.sprig) // An expression can change it, with sprig.set.
}

func withoutMust(name string) string {
	if rest, ok := strings.CutPrefix(name, "must"); ok {
		return strings.ToLower(rest[:1]) + rest[1:]
	}
	return name
}

// guarded returns a function of the same type that first pays. The guard is on the function, not the call, as code can rename it.
func (e *Evaluator) guarded(function any, estimate estimate) any {
	inner := reflect.ValueOf(function)
	variadic := inner.Type().IsVariadic()
	return reflect.MakeFunc(inner.Type(), func(args []reflect.Value) []reflect.Value {
		if last := len(args) - 1; variadic {
			rest := args[last]
			args = args[:last:last]
			for i := range rest.Len() {
				args = append(args, rest.Index(i))
			}
		}
		values := make(operands, len(args))
		for i, arg := range args {
			values[i] = arg.Interface()
		}
		if err := e.meter.spend(estimate(values)); err != nil {
			panic(err) // expr makes it the expression's error.
		}
		return inner.Call(args)
	}).Interface()
}
