package claim

import (
	"fmt"
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
)

// Names are what a claim spells out. A wrong one would be nil, of which `!=` always holds.
type Names struct {
	Addresses, Aliases, Objects []string
	Slips                       []Slip
	// ReadsStore reports a function that looks into the harness's store.
	ReadsStore bool
}

// Slip is a field that the API lacks, or a value that a field never has.
type Slip struct{ Word, Message string }

// Names follows the claim through the schemas of the objects that it reads.
func (c Claim) Names() Names {
	var i inspector
	// A claim that cannot be parsed has been refused.
	if tree, err := parser.Parse(c.text); err == nil {
		i.of(tree.Node, bindings{})
	}
	return i.Names
}

// bindings are the values of `let` names, and of `#`.
type bindings map[string]value

func (b bindings) with(name string, v value) bindings {
	inner := maps.Clone(b)
	inner[name] = v
	return inner
}

type inspector struct{ Names }

func (i *inspector) of(node ast.Node, bound bindings) value {
	switch node := node.(type) {
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return value{literals: []ast.Node{node}}
	case *ast.IdentifierNode:
		return named(node.Value, bound)
	case *ast.PointerNode:
		return bound["#"+node.Name]
	case *ast.ChainNode:
		return i.of(node.Node, bound)
	case *ast.PredicateNode:
		return i.of(node.Node, bound)
	case *ast.MemberNode:
		return i.member(i.of(node.Node, bound), i.of(node.Property, bound))
	case *ast.CallNode:
		return i.call(node, bound)
	case *ast.BuiltinNode:
		return i.builtin(node, bound)
	case *ast.BinaryNode:
		return i.binary(node.Operator, i.of(node.Left, bound), i.of(node.Right, bound))
	case *ast.VariableDeclaratorNode:
		return i.of(node.Expr, bound.with(node.Name, i.of(node.Value, bound)))
	case *ast.ConditionalNode:
		i.of(node.Cond, bound)
		return i.anyOf(bound, node.Exp1, node.Exp2)
	case *ast.SliceNode:
		i.anyOf(bound, node.From, node.To)
		return value{schema: i.of(node.Node, bound).schema}
	case *ast.ArrayNode:
		return i.anyOf(bound, node.Nodes...).list()
	case *ast.SequenceNode:
		i.anyOf(bound, node.Nodes...)
	case *ast.UnaryNode:
		i.of(node.Node, bound)
	case *ast.MapNode:
		i.anyOf(bound, node.Pairs...)
	case *ast.PairNode:
		i.anyOf(bound, node.Key, node.Value)
	}
	return value{}
}

// anyOf is a value that may be that of any of the expressions. Of several different things, nothing is known.
func (i *inspector) anyOf(bound bindings, nodes ...ast.Node) value {
	var merged value
	var literals []ast.Node
	for n, node := range nodes {
		v := i.of(node, bound)
		if literals = append(literals, v.literals...); n == 0 {
			merged = v
		} else if _, isNil := node.(*ast.NilNode); !isNil && (v.schema != merged.schema || !slices.Equal(v.choices, merged.choices)) {
			merged = value{}
		}
	}
	merged.literals = literals
	return merged
}

func named(name string, bound bindings) value {
	switch name {
	case "workflow":
		return value{schema: schema.Named("Served")}
	case "workflows":
		return value{schema: schema.Named("ServedByAlias"), byAlias: true}
	}
	return bound[name]
}

func (i *inspector) call(call *ast.CallNode, bound bindings) value {
	if slices.Contains(objectFunctions, call.Callee.String()) {
		return i.objectCall(call, bound)
	}
	i.of(call.Callee, bound)
	argument := i.anyOf(bound, call.Arguments...)
	callee, isFunction := call.Callee.(*ast.IdentifierNode)
	if !isFunction {
		return value{}
	}
	if result, readsStore := i.storeCall(callee.Value, argument); readsStore {
		return result
	}
	result, takesAddress := map[string]value{
		"node": {schema: schema.Named("Node")}, "pod": {schema: schema.Named("core.v1.Pod")}, "pods": value{schema: schema.Named("core.v1.Pod")}.list(), "podExists": {},
	}[callee.Value]
	if takesAddress {
		i.Addresses = append(i.Addresses, argument.texts()...)
	}
	return result
}

func (i *inspector) builtin(call *ast.BuiltinNode, bound bindings) value {
	var first, second value
	for n, argument := range call.Arguments {
		switch _, isPredicate := argument.(*ast.PredicateNode); {
		case n == 0:
			first = i.of(argument, bound)
		case isPredicate:
			second = i.of(argument, bound.with("#", first.item()))
		default:
			second = i.of(argument, bound)
		}
	}
	switch call.Name {
	case "filter", "sort", "sortBy", "reverse", "uniq", "take", "concat":
		return first
	case "first", "last", "find", "findLast":
		return first.item()
	case "values":
		return first.item().list()
	case "map":
		return second.list()
	case "get":
		return i.member(first, second)
	}
	return value{}
}

func (i *inspector) member(of, key value) value {
	if of.byAlias {
		i.Aliases = append(i.Aliases, key.texts()...)
	}
	if !of.schema.IsObject() {
		item := of.item()
		item.literals = nil
		return item
	}
	var member value
	for _, name := range key.texts() {
		if of.schema.Has(name) {
			member = value{schema: of.schema.At(name), field: name, choices: choicesOf(of.schema, name)}
		} else {
			i.slip(name, "unknown field %q%s", name, format.Suggest(name, of.schema.Fields()))
		}
	}
	if len(key.literals) > 1 {
		return value{}
	}
	return member
}

func (i *inspector) binary(operator string, left, right value) value {
	switch operator {
	case "??":
		return left.or(right)
	case "==", "!=":
		i.compare(left, right)
		i.compare(right, left)
	case "in":
		if right.byAlias || right.schema.IsObject() {
			i.member(right, left)
		} else if right.schema.IsList() {
			i.compare(left, right)
			i.compare(right, left)
		}
	}
	return value{}
}

func (i *inspector) slip(word, format string, args ...any) {
	if slip := (Slip{word, fmt.Sprintf(format, args...)}); !slices.Contains(i.Slips, slip) {
		i.Slips = append(i.Slips, slip)
	}
}
