package shell

import "strings"

type options struct{ errexit, nounset, noglob, pipefail, allexport, xtrace bool }

// setOptions applies leading options. It returns the operands, and the letters that only start-up knows.
func (s *shell) setOptions(args []string) (operands []string, others string, ok bool) {
	for len(args) > 0 && args[0] != "" && strings.Contains("-+", args[0][:1]) {
		arg := args[0]
		args = args[1:]
		if arg == "--" || arg == "-" {
			break
		}
		for _, letter := range arg[1:] {
			name := string(letter)
			if letter == 'o' && len(args) > 0 {
				name, args = args[0], args[1:]
			}
			if option := s.options.named(name); option != nil {
				*option = arg[0] == '-'
			} else if len(name) == 1 && strings.Contains("cslivEmCh", name) {
				others += name
			} else {
				return nil, "", false
			}
		}
	}
	return args, others, true
}

func (o *options) named(name string) *bool {
	return map[string]*bool{
		"e": &o.errexit, "errexit": &o.errexit, "u": &o.nounset, "nounset": &o.nounset, "f": &o.noglob, "noglob": &o.noglob,
		"a": &o.allexport, "allexport": &o.allexport, "x": &o.xtrace, "xtrace": &o.xtrace, "pipefail": &o.pipefail,
	}[name]
}
