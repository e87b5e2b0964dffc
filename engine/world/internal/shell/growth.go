package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

func sizeOf(words []string) int { return size(expand.Variable{List: words}) }

// spendOn counts the making of words as work, so that a script whose commands keep growing soon meets the limit.
func (s *shell) spendOn(words []string) {
	s.p.Step(len(words)/4 + sizeOf(words)/(2*proc.BytesPerStep))
}

// foresee holds the memory for each ${name//old/new} beforehand, as the library cannot be stopped in the middle of one.
func (s *shell) foresee(words ...*syntax.Word) {
	// With this, an expansion changes nothing. One that needs more comes out empty.
	harmless := &expand.Config{Env: expand.FuncEnviron(s.peek)}
	for _, word := range words {
		syntax.Walk(word, func(node syntax.Node) bool {
			if e, ok := node.(*syntax.ParamExp); ok && e.Repl != nil && e.Repl.All && e.Param != nil {
				s.foreseeReplacement(harmless, e)
				return false
			}
			_, isCommand := node.(*syntax.CmdSubst)
			return !isCommand
		})
	}
}

func (s *shell) foreseeReplacement(harmless *expand.Config, e *syntax.ParamExp) {
	for _, inner := range []*syntax.Word{e.Repl.Orig, e.Repl.With} {
		if inner != nil {
			s.foresee(inner)
		}
	}
	old, _ := expand.Pattern(harmless, e.Repl.Orig)
	with, _ := expand.Literal(harmless, e.Repl.With)
	subject := s.peek(e.Param.Value)
	matches := len(subject)
	if !pattern.HasMeta(old, 0) {
		matches = strings.Count(subject, old)
	}
	if old != "" {
		s.hold(matches * len(with))
		s.p.Step(matches / 16)
	}
}

// peek is all the text of a variable.
func (s *shell) peek(name string) string {
	if strings.HasPrefix(name, "HOME ") { // Left empty, the library would ask the host for "~user".
		return "/"
	}
	variable, ok := s.special(name)
	if !ok {
		variable = s.get(name)
	}
	return variable.Str + strings.Join(variable.List, " ")
}
