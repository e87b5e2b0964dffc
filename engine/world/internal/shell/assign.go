package shell

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/dialect"
)

func (s *shell) assign(a *syntax.Assign) {
	name := a.Name.Value
	if a.Array == nil && a.Index == nil {
		value := s.literal(a.Value)
		if a.Append {
			value = s.get(name).String() + value
		}
		s.setString(name, value)
		return
	}
	array := s.get(name)
	if array.Kind != expand.Associative {
		array.Kind = expand.Indexed
	}
	array.Set, array.List, array.Map = true, slices.Clone(array.List), maps.Clone(array.Map)
	if a.Array == nil {
		s.setElement(&array, a.Index, s.literal(a.Value))
	} else {
		if !a.Append {
			array.List, array.Map = []string{}, nil
		}
		for _, element := range a.Array.Elems {
			if element.Index != nil {
				s.setElement(&array, element.Index, s.literal(element.Value))
			} else {
				array.List = append(array.List, s.fields(element.Value)...)
			}
		}
	}
	s.set(name, array)
}

func (s *shell) setElement(array *expand.Variable, index syntax.ArithmExpr, value string) {
	if word, ok := index.(*syntax.Word); ok && array.Kind == expand.Associative {
		if array.Map == nil {
			array.Map = map[string]string{}
		}
		array.Map[s.literal(word)] = value
		return
	}
	switch i := s.arithmetic(index); {
	case i == len(array.List):
		array.List = append(array.List, value)
	case i >= 0 && i < len(array.List):
		array.List[i] = value
	default:
		panic(fmt.Sprintf("an array with a gap before index %d", i))
	}
}

// declare runs export, local, readonly, declare and typeset.
func (s *shell) declare(clause *syntax.DeclClause) int {
	variant, flags := clause.Variant.Value, ""
	for _, arg := range clause.Args {
		if arg.Name != nil {
			s.declareOne(variant, flags, arg)
			continue
		}
		for _, field := range s.fields(arg.Value) {
			if strings.HasPrefix(field, "-") {
				flags += field[1:]
				continue
			}
			name, value, assigns := strings.Cut(field, "=")
			word := &syntax.Word{Parts: []syntax.WordPart{&syntax.SglQuoted{Value: value}}}
			s.declareOne(variant, flags, &syntax.Assign{Name: &syntax.Lit{Value: name}, Naked: !assigns, Value: word})
		}
	}
	if strings.Trim(flags, "aAgrx") != "" {
		s.p.Assume("`%s -%s` acts like a plain `%[1]s`", variant, flags)
	}
	return 0
}

func (s *shell) declareOne(variant, flags string, a *syntax.Assign) {
	name := a.Name.Value
	innermost := s.scopes[len(s.scopes)-1]
	if _, has := innermost[name]; !has && variant != "export" && variant != "readonly" && !strings.Contains(flags, "g") {
		inherited := s.get(name)
		if a.Naked && s.dialect != dialect.Dash {
			inherited = expand.Variable{}
		}
		s.store(innermost, name, inherited)
	}
	if strings.Contains(flags, "A") {
		s.set(name, expand.Variable{Set: true, Kind: expand.Associative})
	}
	if !a.Naked {
		s.assign(a)
	}
	variable := s.get(name)
	variable.Exported = variable.Exported || variant == "export" || strings.Contains(flags, "x")
	variable.ReadOnly = variable.ReadOnly || variant == "readonly" || strings.Contains(flags, "r")
	s.store(s.scopeOf(name), name, variable)
}
