package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

func (s *shell) statements(list []*syntax.Stmt) {
	if len(list) == 0 {
		s.status = 0
	}
	for _, statement := range list {
		if s.flow != onward {
			return
		}
		s.statement(statement)
	}
}

func (s *shell) statement(st *syntax.Stmt) {
	s.p.Step(1)
	switch {
	case st.Background:
		s.background(st)
	case st.Negated:
		s.test(func() { s.redirected(st) })
		s.status = statusOf(s.status != 0)
	default:
		s.redirected(st)
	}
	s.runTraps()
	if s.status != 0 && s.tested == 0 && s.flow == onward && !st.Negated && failsByItself(st.Cmd) {
		if action, ok := s.traps[onError]; ok && !s.inTrap {
			s.runTrap(action)
		}
		if s.options.errexit {
			s.exit(s.status)
		}
	}
}

// failsByItself is false for commands that only pass on a status which errexit has already seen.
func failsByItself(cmd syntax.Command) bool {
	switch cmd := cmd.(type) {
	case *syntax.BinaryCmd:
		return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll
	case *syntax.Block, *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.CaseClause:
		return false
	}
	return true
}

func statusOf(success bool) int {
	if success {
		return 0
	}
	return 1
}

func (s *shell) test(condition func()) bool {
	s.tested++
	condition()
	s.tested--
	return s.status == 0
}

func (s *shell) command(cmd syntax.Command) {
	switch cmd := cmd.(type) {
	case nil:
		s.status = 0
	case *syntax.Block:
		s.statements(cmd.Stmts)
	case *syntax.Subshell:
		s.status = s.p.Wait(s.fork(func(sub *shell) { sub.statements(cmd.Stmts) }))
	case *syntax.BinaryCmd:
		s.binary(cmd)
	case *syntax.IfClause:
		s.ifClause(cmd)
	case *syntax.WhileClause:
		s.repeat(func() bool { return s.test(func() { s.statements(cmd.Cond) }) != cmd.Until }, cmd.Do)
	case *syntax.ForClause:
		s.forClause(cmd)
	case *syntax.CaseClause:
		s.caseClause(cmd)
	case *syntax.FuncDecl:
		s.define(cmd)
	case *syntax.ArithmCmd:
		s.status = statusOf(s.arithmetic(cmd.X) != 0)
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			s.status = statusOf(s.arithmetic(expr) != 0)
		}
	case *syntax.TestClause:
		s.status = statusOf(s.condition(cmd.X))
	case *syntax.DeclClause:
		s.status = s.declare(cmd)
	case *syntax.TimeClause:
		if s.status = 0; cmd.Stmt != nil {
			s.statement(cmd.Stmt)
		}
	default:
		s.status = s.p.AssumeSuccess("a coprocess")
	}
}

func (s *shell) binary(cmd *syntax.BinaryCmd) {
	if cmd.Op == syntax.AndStmt || cmd.Op == syntax.OrStmt {
		if s.test(func() { s.statement(cmd.X) }) == (cmd.Op == syntax.AndStmt) && s.flow == onward {
			s.statement(cmd.Y)
		}
		return
	}
	r, w := s.p.Pipe()
	left := s.fork(func(sub *shell) { sub.last(cmd.X) })
	left.SetFile(1, w)
	if cmd.Op == syntax.PipeAll {
		left.SetFile(2, w)
	}
	right := s.fork(func(sub *shell) { sub.last(cmd.Y) })
	right.SetFile(0, r)
	first := s.p.Wait(left)
	if s.status = s.p.Wait(right); s.status == 0 && s.options.pipefail {
		s.status = first
	}
}

func (s *shell) ifClause(clause *syntax.IfClause) {
	for ; clause != nil; clause = clause.Else {
		holds := len(clause.Cond) == 0 || s.test(func() { s.statements(clause.Cond) })
		if s.flow != onward {
			return
		}
		if holds {
			s.statements(clause.Then)
			return
		}
	}
	s.status = 0
}

func (s *shell) caseClause(clause *syntax.CaseClause) {
	subject, falling, ran := s.literal(clause.Word), false, false
	for _, item := range clause.Items {
		if !falling && !slices.ContainsFunc(item.Patterns, func(w *syntax.Word) bool { return s.matches(w, subject) }) {
			continue
		}
		s.statements(item.Stmts)
		if item.Op == syntax.Break {
			return
		}
		ran, falling = true, item.Op == syntax.Fallthrough
	}
	if !ran {
		s.status = 0
	}
}
