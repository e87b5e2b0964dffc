package shell

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/dialect"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

type savedFile struct {
	fd   int
	file *proc.File
}

// redirected runs a statement's command with its redirections in force.
func (s *shell) redirected(st *syntax.Stmt) {
	var saved []savedFile
	temporary := len(s.temporary)
	defer func() {
		for _, old := range slices.Backward(saved) {
			if !s.keepRedirects {
				s.p.SetFile(old.fd, old.file)
			}
			old.file.Release()
		}
		for _, fd := range s.temporary[temporary:] {
			s.p.SetFile(fd, nil)
		}
		s.temporary, s.keepRedirects = s.temporary[:temporary], false
	}()
	// The words of a simple command come first, so that `echo $(cat f) > f` reads the file before it is emptied.
	var args []string
	simple, isSimple := st.Cmd.(*syntax.CallExpr)
	replaceable := s.replaceable
	if isSimple {
		s.replaceable, s.substituted = false, 0
		args = s.fields(simple.Args...)
	}
	for _, redirect := range st.Redirs {
		file, err := s.target(redirect)
		if err != nil {
			if s.status = s.complain(1, "can't open %s", proc.Explain(err)); s.dialect == dialect.Dash {
				s.status = 2
			}
			if s.options.errexit && s.tested == 0 {
				s.exit(s.status)
			}
			return
		}
		for _, fd := range descriptors(redirect) {
			s.p.File(fd).Hold()
			saved = append(saved, savedFile{fd, s.p.File(fd)})
			s.p.SetFile(fd, file)
		}
	}
	if isSimple {
		s.call(simple, args, replaceable)
	} else {
		s.command(st.Cmd)
	}
}

func descriptors(redirect *syntax.Redirect) []int {
	if redirect.N != nil {
		if fd, err := strconv.Atoi(redirect.N.Value); err == nil {
			return []int{fd}
		}
	}
	switch redirect.Op {
	case syntax.RdrAll, syntax.AppAll:
		return []int{1, 2}
	case syntax.RdrIn, syntax.RdrInOut, syntax.DplIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
		return []int{0}
	}
	return []int{1}
}

func (s *shell) target(redirect *syntax.Redirect) (*proc.File, error) {
	if redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
		return s.p.Text(s.hereDocument(redirect)), nil
	}
	word := s.literal(redirect.Word)
	if strings.HasPrefix(word, "/dev/tcp/") || strings.HasPrefix(word, "/dev/udp/") {
		s.p.Assume("a connection to %s succeeds", word)
		return s.p.Text(""), nil
	}
	switch redirect.Op {
	case syntax.WordHdoc:
		return s.p.Text(word + "\n"), nil
	case syntax.RdrIn, syntax.RdrInOut:
		return s.p.Open(word)
	case syntax.DplIn, syntax.DplOut:
		if word == "-" {
			return nil, nil
		}
		if fd, err := strconv.Atoi(word); err == nil {
			if s.p.File(fd) == nil {
				return nil, errors.New(word + ": bad file descriptor")
			}
			return s.p.File(fd), nil
		}
	}
	return s.p.Create(word, redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll)
}

func (s *shell) hereDocument(redirect *syntax.Redirect) string {
	if redirect.Hdoc == nil {
		return ""
	}
	text := redirect.Hdoc.Lit()
	if delimiter := redirect.Word.Lit(); delimiter != "" && !strings.Contains(delimiter, `\`) {
		s.foresee(redirect.Hdoc)
		text = expandWith(s, expand.Document, redirect.Hdoc)
	}
	if redirect.Op != syntax.DashHdoc {
		return text
	}
	var stripped strings.Builder
	for line := range strings.Lines(text) {
		stripped.WriteString(strings.TrimLeft(line, "\t"))
	}
	return stripped.String()
}
