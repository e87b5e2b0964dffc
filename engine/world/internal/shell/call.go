package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// call runs a simple command, whose words have been expanded to args.
func (s *shell) call(cmd *syntax.CallExpr, args []string, replaceable bool) {
	if len(args) == 0 {
		for _, assignment := range cmd.Assigns {
			s.assign(assignment)
		}
		s.status = s.substituted
		return
	}
	if len(cmd.Assigns) > 0 {
		defer s.enterScope()()
		for _, assignment := range cmd.Assigns {
			s.declareOne("local", "x", assignment)
		}
	}
	if s.options.xtrace {
		s.p.Printf(2, "+ %s\n", strings.Join(args, " "))
	}
	if body, ok := s.functions[args[0]]; ok {
		s.callFunction(body, args[1:])
		return
	}
	if replaceable && builtins[args[0]] == nil {
		s.exec(args)
	}
	s.status = s.invoke(args)
}

// enterScope adds a scope for local variables, and returns the way to drop it.
func (s *shell) enterScope() func() {
	s.scopes = append(s.scopes, scope{})
	return func() {
		last := len(s.scopes) - 1
		for _, variable := range s.scopes[last] {
			s.p.Allocate(-size(variable))
		}
		s.scopes = s.scopes[:last]
	}
}

func (s *shell) define(function *syntax.FuncDecl) {
	if function.Name == nil {
		s.exit(s.complain(2, "syntax error: a function needs a name"))
	}
	s.functions[function.Name.Value], s.status = function.Body, 0
	s.changes++
}

func (s *shell) callFunction(body *syntax.Stmt, args []string) {
	defer s.descend()()
	defer s.enterScope()()
	s.p.Allocate(sizeOf(args))
	params, loops := s.params, s.loops
	s.params, s.loops = args, 0
	s.statement(body)
	s.p.Allocate(-sizeOf(s.params))
	s.params, s.loops, s.flow = params, loops, onward
}

// invoke runs a builtin or a program.
func (s *shell) invoke(args []string) int {
	if builtin := builtins[args[0]]; builtin != nil {
		return builtin(s, args[1:])
	}
	env := s.exported()
	return s.p.Wait(s.p.Fork(func(child *proc.Process) int {
		child.Env = env
		return child.Exec(args)
	}))
}

// exec replaces the shell with a program, or without one makes the statement's redirections last.
func (s *shell) exec(args []string) int {
	if len(args) == 0 {
		s.keepRedirects = true
		s.changes++
		return 0
	}
	s.p.Env = s.exported()
	s.p.DropHandlers()
	return s.p.Exit(s.p.Exec(args))
}
