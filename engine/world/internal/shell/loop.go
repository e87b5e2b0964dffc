package shell

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// repeat runs body for as long as more allows, skipping the passes that cannot differ from the last.
func (s *shell) repeat(more func() bool, body []*syntax.Stmt) {
	s.loops++
	defer func() { s.loops-- }()
	var round *proc.Round
	status, idle := 0, 0
	for again := true; again; {
		round = s.p.BeginRound(round, idle)
		changes := s.changes
		if again = more(); again && s.flow == onward {
			s.statements(body)
			status = s.status
		}
		again = s.settleJump() && again
		if idle++; !s.p.EndRound(round) || changes != s.changes {
			idle = 0
		}
	}
	if s.flow != returning {
		s.status = status
	}
}

// settleJump takes this loop's share of a break or continue, and reports whether it goes on.
func (s *shell) settleJump() bool {
	jump := s.flow
	if jump == onward || jump == returning {
		return jump == onward
	}
	if s.levels--; s.levels > 0 {
		return false
	}
	s.flow = onward
	return jump == continuing
}

func (s *shell) forClause(clause *syntax.ForClause) {
	switch loop := clause.Loop.(type) {
	case *syntax.WordIter:
		items := s.params
		if loop.InPos.IsValid() {
			items = s.fields(loop.Items...)
		}
		s.repeat(func() bool {
			if len(items) == 0 {
				return false
			}
			s.setString(loop.Name.Value, items[0])
			items = items[1:]
			s.changes++
			return true
		}, clause.Do)
	case *syntax.CStyleLoop:
		advance := loop.Init
		s.repeat(func() bool {
			if advance != nil {
				s.arithmetic(advance)
			}
			advance = loop.Post
			return loop.Cond == nil || s.arithmetic(loop.Cond) != 0
		}, clause.Do)
	}
}
