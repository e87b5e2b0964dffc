package shell

import (
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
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
	s.p.Step(len(s.scopes[0]) / 16)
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
	s.p.Step(len(v.List)/64 + len(v.Map)/8)
	s.p.Allocate(size(v) - size(old))
	variables[name] = v
}

// set gives a variable a new value and keeps its attributes.
func (s *shell) set(name string, v expand.Variable) {
	old := s.get(name)
	if old.ReadOnly {
		s.exit(s.complain(s.errorStatus(), "%s: is read only", name))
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
	if value, ok := strings.CutPrefix(name, valuePrefix); ok {
		return text(value), true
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
	if e.s.hold(len(variable.Str)); ok {
		e.s.hold(sizeOf(variable.List))
	}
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
