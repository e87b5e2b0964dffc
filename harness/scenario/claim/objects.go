package claim

import (
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"
	runtimeschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// objectFunctions take a kind, and then a name.
var objectFunctions = []string{"object", "objects", "everMade"}

func (s *scope) seeObjects(state *replay.State) {
	list := func(withGone bool, kind string, names []string) []any {
		found := []any{}
		for _, o := range state.ObjectsOf(runtimeschema.ParseGroupKind(kind).Kind) {
			if (withGone || o.Exists()) && (len(names) == 0 || state.IsCalled(o, names[0])) {
				found = append(found, state.Object(o.UID))
			}
		}
		return found
	}
	s.Objects = func(kind string, name ...string) []any { return list(false, kind, name) }
	s.EverMade = func(kind string, name ...string) []any { return list(true, kind, name) }
	s.Object = func(kind, name string) any {
		if found := s.Objects(kind, name); len(found) > 0 {
			return found[len(found)-1]
		}
		return nil
	}
}

// Kinds lists the kinds of object that the claim asks for by name.
func (c Claim) Kinds() []runtimeschema.GroupKind { return c.kinds }

// kindFinder collects the kinds of a claim. They must be known before the play, to be watched.
type kindFinder struct {
	kinds []runtimeschema.GroupKind
	err   error
}

func (f *kindFinder) Visit(at *ast.Node) {
	call, isCall := (*at).(*ast.CallNode)
	if !isCall || !slices.Contains(objectFunctions, call.Callee.String()) {
		return
	}
	if kind, err := kindIn(call); err != nil {
		f.err = err
	} else {
		f.kinds = append(f.kinds, kind.GroupKind())
	}
}

func kindIn(call *ast.CallNode) (kind runtimeschema.GroupVersionKind, err error) {
	var text *ast.StringNode
	if len(call.Arguments) == 1 || len(call.Arguments) == 2 {
		text, _ = call.Arguments[0].(*ast.StringNode)
	}
	if text == nil {
		return kind, fmt.Errorf("%s takes a kind in quotes, and at most one name", call.Callee)
	}
	return FindKind(text.Value)
}

// FindKind reads a kind as a scenario writes it.
func FindKind(text string) (runtimeschema.GroupVersionKind, error) {
	kind, isKnown := schema.FindKind(text)
	if !isKnown {
		return kind, fmt.Errorf("unknown kind %q (write one of your own as Kind.group)%s", text, format.Suggest(text, schema.KindNames()))
	}
	return kind, nil
}

// objectCall is the value of a call of one of the objectFunctions.
func (i *inspector) objectCall(call *ast.CallNode, bound bindings) value {
	kind, err := kindIn(call)
	if err != nil {
		return value{}
	}
	i.Objects = append(i.Objects, i.anyOf(bound, call.Arguments[1:]...).texts()...)
	one := value{schema: schema.Served(kind)}
	if call.Callee.String() == "object" {
		return one
	}
	return one.list()
}
