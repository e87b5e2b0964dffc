// Package claim evaluates a scenario's statements about objects, such as
//
//	pod("a").spec.activeDeadlineSeconds <= 10
//
// They are in the language of expr-lang/expr, and cover what no other expectation does.
package claim

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/vm"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/harness/history/replay"
)

// Claim is a statement that is true or false of a state.
type Claim struct {
	text    string
	program *vm.Program
	// subject is the left side of a comparison, whose value explains a false claim.
	subject *vm.Program
	kinds   []schema.GroupKind
}

type object = map[string]any

// scope is what a claim can see. Objects are as the API serves them, and nil if absent.
type scope struct {
	StoreScope

	Workflow  object            `expr:"workflow"`
	Workflows map[string]object `expr:"workflows"`

	Node func(address string) any   `expr:"node"`
	Pod  func(address string) any   `expr:"pod"`
	Pods func(address string) []any `expr:"pods"`
	// PodExists is false once all of the node's pods are being deleted.
	PodExists func(address string) bool `expr:"podExists"`

	// Object and Objects leave out what is being deleted. EverMade has the last revision of all.
	Object   func(kind, name string) any             `expr:"object"`
	Objects  func(kind string, name ...string) []any `expr:"objects"`
	EverMade func(kind string, name ...string) []any `expr:"everMade"`
}

// New compiles a claim.
func New(text string) (c Claim, err error) {
	err = c.UnmarshalText([]byte(text))
	return c, err
}

// MarshalText writes what UnmarshalText reads.
func (c Claim) MarshalText() ([]byte, error) { return []byte(c.text), nil }

// UnmarshalText compiles the claim.
func (c *Claim) UnmarshalText(text []byte) (err error) {
	c.text = strings.TrimSpace(string(text))
	if c.program, err = expr.Compile(c.text, expr.Env(scope{}), expr.AsBool(), expr.DisableBuiltin("now")); err != nil {
		return fmt.Errorf("cannot read %q: %s", c.text, firstLine(err))
	}
	var finder kindFinder
	ast.Walk(new(c.program.Node()), &finder)
	if c.kinds = finder.kinds; finder.err != nil {
		return fmt.Errorf("cannot read %q: %w", c.text, finder.err)
	}
	if comparison, isBinary := c.program.Node().(*ast.BinaryNode); isBinary && !slices.Contains([]string{"&&", "||", "and", "or"}, comparison.Operator) {
		c.subject, _ = expr.Compile(comparison.Left.String(), expr.Env(scope{}))
	}
	return nil
}

func (c Claim) String() string { return c.text }

// Fault says why the claim is not true of the Workflow with an alias, or returns "".
func (c Claim) Fault(state *replay.State, alias string) string {
	seen := scopeOf(state, alias)
	result, err := expr.Run(c.program, seen)
	switch {
	case err != nil:
		return fmt.Sprintf("`%s` cannot be evaluated: %s", c, firstLine(err))
	case result == true:
		return ""
	case c.subject != nil:
		if value, err := expr.Run(c.subject, seen); err == nil {
			shown, _ := json.Marshal(value)
			return fmt.Sprintf("`%s` is false: its left side is %.300s", c, shown)
		}
	}
	return fmt.Sprintf("`%s` is false", c)
}

func scopeOf(state *replay.State, alias string) scope {
	seen := scope{Workflows: map[string]object{}}
	for _, workflow := range state.Workflows {
		seen.Workflows[workflow.Alias()] = state.Object(workflow.UID)
	}
	seen.seeObjects(state)
	seen.Workflow = seen.Workflows[alias]
	seen.Node = func(address string) any {
		node := state.Node(alias, address)
		if node == nil {
			return nil
		}
		status, _ := seen.Workflows[replay.AliasIn(address, alias)]["status"].(object)
		nodes, _ := status["nodes"].(object)
		return nodes[node.Key]
	}
	seen.StoreScope = storeScopeOf(state, alias, seen.Node)
	seen.Pods = func(address string) []any {
		pods := []any{}
		for _, pod := range state.PodsOf(alias, address) {
			pods = append(pods, state.Object(pod.UID))
		}
		return pods
	}
	seen.Pod = func(address string) any {
		if pods := state.PodsOf(alias, address); len(pods) > 0 {
			return state.Object(pods[len(pods)-1].UID)
		}
		return nil
	}
	seen.PodExists = func(address string) bool {
		return slices.ContainsFunc(state.PodsOf(alias, address), func(pod *replay.Pod) bool { return pod.Deleted == nil })
	}
	return seen
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
