package shell

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// scope holds the global variables, or the local ones of a function call.
type scope map[string]expand.Variable

func text(value string) expand.Variable {
	return expand.Variable{Set: true, Kind: expand.String, Str: value}
}

func (s *shell) importEnvironment() {
	for name, value := range s.p.Env {
		variable := text(value)
		variable.Exported = true
		s.scopes[0][name] = variable
	}
	s.scopes[0]["PWD"], s.scopes[0]["IFS"] = text(s.p.Dir), text(" \t\n")
}

func (s *shell) exported() map[string]string {
	env := map[string]string{}
	for name, variable := range (environment{s}).Each {
		if variable.Exported && variable.Set && variable.Kind == expand.String {
			env[name] = variable.Str
		}
	}
	return env
}

// scopeOf is the innermost scope that has name, else the global one.
func (s *shell) scopeOf(name string) scope {
	for _, variables := range slices.Backward(s.scopes) {
		if _, ok := variables[name]; ok {
			return variables
		}
	}
	return s.scopes[0]
}

func (s *shell) get(name string) expand.Variable { return s.scopeOf(name)[name] }

func size(v expand.Variable) int {
	n := len(v.Str)
	for _, element := range v.List {
		n += len(element) + 16
	}
	for key, value := range v.Map {
		n += len(key) + len(value) + 32
	}
	return n
}

// store replaces a variable, attributes and all.
func (s *shell) store(variables scope, name string, v expand.Variable) {
	old := variables[name]
	if old.Str != v.Str || old.Flags() != v.Flags() || old.Set != v.Set || !slices.Equal(old.List, v.List) || !maps.Equal(old.Map, v.Map) {
		s.changes++
	}
	s.p.Step((len(v.List) + len(v.Map)) / 64)
	s.p.Allocate(size(v) - size(old))
	variables[name] = v
}

// set gives a variable a new value and keeps its attributes.
func (s *shell) set(name string, v expand.Variable) {
	old := s.get(name)
	if old.ReadOnly {
		s.exit(s.complain(2, "%s: is read only", name))
	}
	v.Exported = v.Set && (old.Exported || s.options.allexport)
	s.store(s.scopeOf(name), name, v)
}

func (s *shell) setString(name, value string) { s.set(name, text(value)) }

func (s *shell) special(name string) (expand.Variable, bool) {
	number := func(n int) (expand.Variable, bool) { return text(strconv.Itoa(n)), true }
	switch name {
	case "?":
		return number(s.status)
	case "#":
		return number(len(s.params))
	case "$":
		return number(s.pid)
	case "PPID":
		return number(min(s.pid-1, 1))
	case "!":
		return text(strconv.Itoa(s.lastJob)), s.lastJob != 0
	case "RANDOM":
		return number(s.p.Random(1 << 15))
	case "SECONDS":
		return number(int(s.p.Age().Seconds()))
	case "@", "*":
		return expand.Variable{Set: true, Kind: expand.Indexed, List: append([]string{}, s.params...)}, true
	case "0":
		return text(s.name), true
	case "USERPROFILE":
		// On Windows the library reads this for "~".
		return s.get("HOME"), !s.get(name).Set && runtime.GOOS == "windows"
	}
	if user, ok := strings.CutPrefix(name, "HOME "); ok {
		// Left unset, the library would ask the host for "~user".
		if user == "root" {
			return text("/root"), true
		}
		return text("~" + user), true
	}
	if name != "" && name[0] >= '1' && name[0] <= '9' {
		if n, err := strconv.Atoi(name); err == nil && n <= len(s.params) {
			return text(s.params[n-1]), true
		}
	}
	return expand.Variable{}, false
}

// environment shows the shell's variables to the expansion library.
type environment struct{ s *shell }

func (e environment) Get(name string) expand.Variable {
	variable, ok := e.s.special(name)
	if !ok {
		variable = e.s.get(name)
	}
	e.s.hold(len(variable.Str))
	return variable
}

func (e environment) Set(name string, v expand.Variable) error {
	e.s.set(name, v)
	return nil
}

func (e environment) Each(visit func(string, expand.Variable) bool) {
	for _, variables := range e.s.scopes {
		for name, variable := range variables {
			if !visit(name, variable) {
				return
			}
		}
	}
}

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
		if a.Naked {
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
