package shell

import (
	"path"

	"github.com/wfconform/wfconform/engine/world/dialect"
)

// admit decides about an extension that the shell may lack. All are interpreted as in bash, which is then an assumption,
// unless the real shell is known and would not even parse it.
func (s *shell) admit(e dialect.Extension) {
	switch {
	case s.dialect.Has(e):
	case s.dialect == dialect.Unknown:
		s.p.Assume("the image's `sh` has %s, as bash does", e.Name)
	case e.Unparsable:
		s.exit(s.complain(2, "syntax error: %s lacks bash's %s", s.dialect, e.Name))
	default:
		s.p.Assume("%s has %s, though that is an extension of bash's", s.dialect, e.Name)
	}
}

func (s *shell) chooseDialect(program string) {
	s.dialect = dialect.Of(program, s.p.Image)
	if name := path.Base(program); (name == "bash" || name == "dash") && dialect.LacksBash(s.p.Image) {
		s.p.Assume("%s has `%s`, though the stock image does not", s.p.Image, name)
	}
}

// errorStatus is that of most of the shell's own errors.
func (s *shell) errorStatus() int {
	if s.dialect == dialect.Bash {
		return 1
	}
	return 2
}
