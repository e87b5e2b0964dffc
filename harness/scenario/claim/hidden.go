package claim

import (
	"maps"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// ReadsHidden reports whether the claim's truth could rest on a value for which a saved history has only a stand-in.
// It runs the claim with a probe on every value that is compared, converted or looked up in.
func (c Claim) ReadsHidden(state *replay.State, alias string) bool {
	reads := false
	probe := func(name string, isHidden func(args []any) bool) expr.Option {
		return expr.Function(name, func(args ...any) (any, error) {
			reads = reads || isHidden(args)
			return args[0], nil
		})
	}
	program, err := expr.Compile(c.text, expr.Env(scope{}), expr.Optimize(false), expr.Patch(prober{}),
		probe(probeWhole, func(args []any) bool { return history.HoldsStandIn(args[0]) }),
		probe(probeText, func(args []any) bool {
			text, _ := args[0].(string)
			return history.HoldsStandIn(text)
		}),
		probe(probeKey, func(args []any) bool {
			fields, _ := args[0].(object)
			key, _ := args[1].(string)
			return history.HoldsStandIn(key) || fields[key] == nil && history.HoldsStandIn(slices.Collect(maps.Keys(fields)))
		}))
	if err != nil {
		return true
	}
	_, _ = expr.Run(program, scopeOf(state, alias)) // What it read before an error counts too.
	return reads
}

// The probes: of all that a value holds, of a value that is text, and of a key that may be among a map's hidden ones.
const (
	probeWhole = "probeWhole"
	probeText  = "probeText"
	probeKey   = "probeKey"
)

// passOn are the functions that hand on or count a list's items without looking into them.
var passOn = []string{
	"all", "any", "one", "none", "count", "filter", "map", "find", "findLast", "findIndex", "findLastIndex",
	"first", "last", "take", "reverse", "concat", "keys", "values", "len",
}

type prober struct{}

func (prober) Visit(at *ast.Node) {
	switch node := (*at).(type) {
	case *ast.BinaryNode:
		if !slices.Contains([]string{"&&", "||", "and", "or", "??"}, node.Operator) && !isNil(node.Left) && !isNil(node.Right) {
			node.Left, node.Right = probed(probeWhole, node.Left), probed(probeWhole, node.Right)
		}
	case *ast.BuiltinNode:
		if slices.Contains(passOn, node.Name) {
			probeEach(probeText, node.Arguments)
		} else {
			probeEach(probeWhole, node.Arguments)
		}
	case *ast.CallNode:
		probeEach(probeWhole, node.Arguments)
	case *ast.SliceNode:
		node.Node = probed(probeText, node.Node)
	case *ast.MemberNode:
		if !node.Method {
			node.Node = probed(probeKey, node.Node, node.Property)
		}
	}
}

func isNil(node ast.Node) bool {
	_, is := node.(*ast.NilNode)
	return is
}

func probeEach(probe string, arguments []ast.Node) {
	for i, argument := range arguments {
		if _, isPredicate := argument.(*ast.PredicateNode); !isPredicate {
			arguments[i] = probed(probe, argument)
		}
	}
}

func probed(probe string, arguments ...ast.Node) ast.Node {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: probe}, Arguments: arguments}
}
