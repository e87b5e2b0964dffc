package shell

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/dialect"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// expandWith runs one of the library's expansions. A failure ends the shell, as POSIX says.
func expandWith[In, Out any](s *shell, how func(*expand.Config, In) (Out, error), in In) Out {
	config := &expand.Config{Env: environment{s}, CmdSubst: s.substituteCommand, ProcSubst: s.substituteProcess, NoUnset: s.options.nounset}
	if !s.options.noglob {
		config.ReadDir2 = s.readDir
	}
	out, err := how(config, in)
	s.p.Allocate(-s.expanded)
	s.p.Step(s.expanded / (16 * proc.BytesPerStep))
	s.expanded = 0
	if err != nil && strings.Contains(err.Error(), "brace expansion would exceed") { // The limit is the library's, not bash's.
		s.p.Stall("its " + err.Error())
	}
	if _, unset := errors.AsType[expand.UnsetParameterError](err); unset && s.dialect == dialect.Bash && s.inline && !s.options.errexit {
		s.exit(s.complain(127, "%v", err))
	}
	if err != nil {
		s.exit(s.complain(s.errorStatus(), "%v", err))
	}
	return out
}

// literal expands a word without splitting it.
func (s *shell) literal(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	// The library leaves backslashes in where nothing is quoted.
	unescaped := &syntax.Word{Parts: slices.Clone(word.Parts)}
	for i, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok && strings.Contains(lit.Value, `\`) {
			unescaped.Parts[i] = &syntax.SglQuoted{Value: strings.NewReplacer(`\\`, `\`, `\`, "").Replace(lit.Value)}
		}
	}
	s.foresee(word)
	return expandWith(s, expand.Literal, unescaped)
}

func (s *shell) arithmetic(expr syntax.ArithmExpr) int { return expandWith(s, expand.Arithm, expr) }

func (s *shell) fields(words ...*syntax.Word) []string {
	s.foresee(words...)
	fields := expandWith(s, func(config *expand.Config, words []*syntax.Word) ([]string, error) {
		return expand.Fields(config, words...)
	}, s.splitBare(words))
	s.spendOn(fields)
	return fields
}

func (s *shell) matches(word *syntax.Word, subject string) bool {
	expr, err := pattern.Regexp(expandWith(s, expand.Pattern, word), pattern.EntireString)
	if err != nil {
		return false
	}
	s.p.Step(len(subject) / proc.BytesPerStep)
	matched, err := regexp.MatchString(expr, subject)
	return err == nil && matched
}

func (s *shell) substituteCommand(out io.Writer, substitution *syntax.CmdSubst) error {
	r, w := s.p.Pipe()
	child := s.fork(func(sub *shell) {
		if s.dialect == dialect.Bash || s.dialect == dialect.Ash {
			sub.options.errexit = false
		}
		if list := substitution.Stmts; len(list) == 1 && list[0].Cmd == nil {
			// $(<file) means $(cat <file).
			cat := *list[0]
			cat.Cmd = &syntax.CallExpr{Args: []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: "cat"}}}}}
			sub.statement(&cat)
			return
		}
		sub.statements(substitution.Stmts)
	})
	child.SetFile(1, w)
	text := s.p.ReadAll(s.p.Stream(r))
	s.substituted = s.p.Wait(child)
	s.hold(len(text))
	_, err := io.WriteString(out, text)
	return err
}

// hold counts n bytes as memory until the current expansion ends.
func (s *shell) hold(n int) {
	s.expanded += n
	s.p.Allocate(n)
}

func (s *shell) substituteProcess(substitution *syntax.ProcSubst) (string, error) {
	ours, theirs := s.p.Pipe()
	childFD := 1
	if substitution.Op == syntax.CmdOut {
		ours, theirs, childFD = theirs, ours, 0
	}
	s.fork(func(sub *shell) { sub.statements(substitution.Stmts) }).SetFile(childFD, theirs)
	fd := 63 + len(s.temporary)
	s.p.SetFile(fd, ours)
	s.temporary = append(s.temporary, fd)
	return "/dev/fd/" + strconv.Itoa(fd), nil
}

func (s *shell) readDir(name string) ([]fs.DirEntry, error) {
	// The library joins paths by the host's rules, which on Windows puts the directory before an absolute one.
	name = filepath.ToSlash(name)
	dir := s.p.Abs(name)
	names, err := s.p.FS.List(dir)
	if rest, ok := strings.CutPrefix(dir, s.p.Dir+"/"); err != nil && ok && filepath.Separator != '/' {
		dir = "/" + rest
		names, err = s.p.FS.List(dir)
	}
	s.p.Step(1 + len(names)/16)
	entries := make([]fs.DirEntry, len(names))
	for i, name := range names {
		node, err := s.p.FS.Stat(path.Join(dir, name))
		entries[i] = dirEntry{name, err == nil && node.IsDir()}
	}
	return entries, err
}

type dirEntry struct {
	name string
	dir  bool
}

func (e dirEntry) Name() string               { return e.name }
func (e dirEntry) IsDir() bool                { return e.dir }
func (e dirEntry) Info() (fs.FileInfo, error) { return nil, fs.ErrInvalid }

func (e dirEntry) Type() fs.FileMode {
	if e.dir {
		return fs.ModeDir
	}
	return 0
}
