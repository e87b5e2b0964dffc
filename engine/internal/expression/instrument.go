package expression

import (
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/builtin"
	"github.com/expr-lang/expr/conf"
)

// nodeWork is the work of evaluating one node of the syntax tree.
const nodeWork = 8

// instrumenter passes operands and results through the meter. The language can repeat work only
// in a predicate, so it is enough to charge for each round of one, and for each operation by its operands.
type instrumenter struct {
	*Evaluator
	config *conf.Config
}

func instrument(e *Evaluator, root *ast.Node, config *conf.Config) {
	ast.Walk(root, instrumenter{e, config})
}

func (in instrumenter) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.PredicateNode:
		in.chargeEachRound(&n.Node)
	case *ast.BinaryNode:
		if slices.Contains([]string{"+", "==", "!=", "<", ">", "<=", ">=", "in", "contains", "startsWith", "endsWith", "matches"}, n.Operator) {
			in.before([]*ast.Node{&n.Left, &n.Right}, in.reading(builtinCosts[n.Operator]))
		}
	case *ast.MemberNode:
		if name, ok := n.Property.(*ast.StringNode); !ok {
			in.before([]*ast.Node{&n.Property}, in.glance)
		} else if n.Method && name.Value == "Local" {
			name.Value = "UTC"
		}
	case *ast.PairNode:
		in.before([]*ast.Node{&n.Key}, in.glance)
	case *ast.SliceNode:
		in.before([]*ast.Node{&n.Node}, in.glance)
	case *ast.CallNode:
		in.before(places(n.Arguments), in.reading(nil))
		in.through(node, func(result any) (any, error) { return result, in.meter.read(result) })
	case *ast.BuiltinNode:
		in.builtin(node, n)
	}
}

func (in instrumenter) builtin(node *ast.Node, n *ast.BuiltinNode) {
	if n.Map != nil { // The optimizer puts a predicate here, where no walk goes.
		ast.Walk(&n.Map, in)
		in.chargeEachRound(&n.Map)
	}
	switch {
	case n.Name == "sortBy" || n.Name == "groupBy":
		in.before([]*ast.Node{&n.Arguments[1]}, in.glance)
	case builtin.Builtins[builtin.Index[n.Name]].Predicate && len(n.Arguments) > 1:
	case slices.Contains([]string{"len", "type", "get", "first", "last", "take"}, n.Name):
		in.before(places(n.Arguments), in.glance)
	default:
		operands := in.before(places(n.Arguments), in.reading(builtinCosts[n.Name]))
		if n.Name == "date" && n.Arguments[0].Type() != reflect.TypeOf(time.UTC) {
			utc := &ast.ConstantNode{Value: time.UTC}
			utc.SetType(reflect.TypeOf(time.UTC))
			n.Arguments = append([]ast.Node{utc}, n.Arguments...)
		}
		in.through(node, func(result any) (any, error) { return in.steady(n.Name, operands, result), in.meter.read(result) })
	}
}

func places(nodes []ast.Node) []*ast.Node {
	all := make([]*ast.Node, len(nodes))
	for i := range nodes {
		all[i] = &nodes[i]
	}
	return all
}

// through passes a node's value through a function that code cannot name.
func (in instrumenter) through(node *ast.Node, pass func(value any) (any, error)) {
	name := "#" + strconv.Itoa(len(in.config.Functions))
	in.config.Functions[name] = &builtin.Function{Name: name, Func: func(args ...any) (any, error) { return pass(args[0]) }}
	call := &ast.CallNode{Callee: &ast.IdentifierNode{Value: name}, Arguments: []ast.Node{*node}}
	call.SetNature(*(*node).Nature())
	ast.Patch(node, call)
}

// before has check see an operation's operands when the last is known. It returns where they are kept.
func (in instrumenter) before(nodes []*ast.Node, check func(operands) error) operands {
	values := make(operands, len(nodes))
	for i, node := range nodes {
		in.through(node, func(value any) (any, error) {
			if values[i] = value; i < len(nodes)-1 {
				return value, nil
			}
			return value, check(values)
		})
	}
	return values
}

func (in instrumenter) reading(further estimate) func(operands) error {
	return func(values operands) error {
		if err := in.meter.read(values...); err != nil || further == nil {
			return err
		}
		return in.meter.spend(further(values))
	}
}

// glance charges for an operation that goes through text, but not through a list or a map.
func (in instrumenter) glance(values operands) error {
	var work float64
	for i := range values {
		work += values.length(i)
	}
	return in.meter.spend(cost{work: work})
}

func (in instrumenter) chargeEachRound(body *ast.Node) {
	var nodes nodeCount
	ast.Walk(body, &nodes)
	in.through(body, func(value any) (any, error) { return value, in.meter.spend(cost{work: float64(nodes+1) * nodeWork}) })
}

type nodeCount int

func (c *nodeCount) Visit(*ast.Node) { *c++ }
