// Package expression evaluates the expr language with sprig and jsonpath, within limits on memory and time.
//
// A result depends on nothing but the code, its variables and the [Surroundings]: not on the host's clock or
// time zone, nor on the order of a map.
package expression

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/checker"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/optimizer"
)

// Surroundings are what an expression can learn besides its variables.
type Surroundings struct {
	// Seed decides every random value.
	Seed [32]byte
	// OnPlaceholder, if set, makes the functions that no seed can decide give a placeholder, and is told the name of each.
	// Those make keys, certificates and salted hashes.
	OnPlaceholder func(function string)
}

// Evaluator evaluates the expressions of one reconciliation, which share a stream of random values and a limit.
// It is not safe for concurrent use.
type Evaluator struct {
	now           time.Time
	onPlaceholder func(function string)
	entropy       *rand.ChaCha8
	random        *rand.Rand
	meter         meter
	// sprig is nil until an expression needs it.
	sprig map[string]any
}

// New returns an evaluator whose clock stands at now.
func New(now time.Time, surroundings Surroundings) *Evaluator {
	entropy := rand.NewChaCha8(surroundings.Seed)
	return &Evaluator{now: now.UTC(), onPlaceholder: surroundings.OnPlaceholder, entropy: entropy, random: rand.New(entropy)}
}

// Evaluate returns the value of code, which can use the nested variables.
func (e *Evaluator) Evaluate(code string, variables map[string]any) (any, error) {
	if len(code) > longestCode {
		return nil, limitError(fmt.Sprintf("it passes the limit of %d MiB of code", longestCode>>20))
	}
	env := map[string]any{"asInt": builtin.Int, "asFloat": builtin.Float, "toJson": toJSON, "jsonpath": e.jsonpath}
	if strings.Contains(code, "sprig") {
		env["sprig"] = e.sprigFunctions()
	}
	maps.Copy(env, variables)
	e.meter.work = 0
	value, err := e.run(code, env)
	if err == nil {
		return value, e.meter.deliver(value)
	}
	if limit, ok := errors.AsType[limitError](err); ok {
		return nil, limit
	}
	if located, ok := errors.AsType[*file.Error](err); ok && located.Message == "memory budget exceeded" {
		return nil, limitError(fmt.Sprintf("its ranges, lists and added text pass the limit of %d items or bytes", conf.DefaultMemoryBudget))
	}
	return nil, err
}

// run adds the meter after the check of types, so that it changes neither what is accepted nor the errors.
func (e *Evaluator) run(code string, env map[string]any) (any, error) {
	config := conf.CreateNew()
	expr.Env(env)(config)
	tree, err := checker.ParseCheck(code, config)
	if err != nil {
		return nil, err
	}
	if err := optimizer.Optimize(&tree.Node, config); err != nil {
		return nil, err
	}
	instrument(e, &tree.Node, config)
	program, err := compiler.Compile(tree, config)
	if err != nil {
		return nil, err
	}
	return expr.Run(program, env)
}

// Text is a value as it takes the place of a tag: as JSON, less the quotes of what JSON writes as a string.
func Text(value any) (string, error) {
	if text, ok := value.(string); ok {
		return text, nil
	}
	encoded, err := toJSON(value)
	var text string
	if err == nil && strings.HasPrefix(encoded, `"`) {
		err = json.Unmarshal([]byte(encoded), &text)
		return text, err
	}
	return encoded, err
}

func toJSON(value any) (string, error) {
	encoded, err := json.Marshal(value)
	return string(encoded), err
}
