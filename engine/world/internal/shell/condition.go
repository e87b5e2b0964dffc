package shell

import (
	"regexp"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// condition evaluates the inside of [[ ]].
func (s *shell) condition(expr syntax.TestExpr) bool {
	switch expr := expr.(type) {
	case *syntax.ParenTest:
		return s.condition(expr.X)
	case *syntax.UnaryTest:
		switch expr.Op {
		case syntax.TsNot:
			return !s.condition(expr.X)
		case syntax.TsVarSet:
			return s.get(s.operand(expr.X)).Set
		}
		return s.utility("test", expr.Op.String(), s.operand(expr.X)) == 0
	case *syntax.BinaryTest:
		return s.comparison(expr)
	}
	return s.operand(expr) != ""
}

func (s *shell) operand(expr syntax.TestExpr) string {
	word, _ := expr.(*syntax.Word)
	return s.literal(word)
}

func (s *shell) comparison(expr *syntax.BinaryTest) bool {
	switch expr.Op {
	case syntax.AndTest:
		return s.condition(expr.X) && s.condition(expr.Y)
	case syntax.OrTest:
		return s.condition(expr.X) || s.condition(expr.Y)
	case syntax.TsMatch, syntax.TsMatchShort, syntax.TsNoMatch:
		word, _ := expr.Y.(*syntax.Word)
		return s.matches(word, s.operand(expr.X)) != (expr.Op == syntax.TsNoMatch)
	case syntax.TsReMatch:
		subject := s.operand(expr.X)
		re, err := regexp.Compile(s.expression(expr.Y.(*syntax.Word)))
		if err != nil {
			return false
		}
		groups := re.FindStringSubmatch(subject)
		s.set("BASH_REMATCH", expand.Variable{Set: true, Kind: expand.Indexed, List: groups})
		return groups != nil
	}
	return s.utility("test", s.operand(expr.X), expr.Op.String(), s.operand(expr.Y)) == 0
}

// expression expands the right side of =~, in which what is quoted stands for itself.
func (s *shell) expression(word *syntax.Word) (expr string) {
	for _, part := range word.Parts {
		text := expandWith(s, expand.Literal, &syntax.Word{Parts: []syntax.WordPart{part}})
		switch part.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted:
			text = regexp.QuoteMeta(text)
		}
		expr += text
	}
	return expr
}
