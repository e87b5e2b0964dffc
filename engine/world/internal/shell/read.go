package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
)

func (s *shell) read(args []string) int {
	raw := false
	for ; len(args) > 0 && strings.HasPrefix(args[0], "-"); args = args[1:] {
		if args[0] != "-r" {
			s.p.Assume("`read %s` finds no input", args[0])
			return 1
		}
		raw = true
	}
	if len(args) == 0 {
		args = []string{"REPLY"}
	}
	line, complete := s.readLine(raw)
	values := expandWith(s, func(config *expand.Config, line string) ([]string, error) {
		if ifs := s.get("IFS"); ifs.Set && (raw || !strings.Contains(line, `\`)) {
			return split(line, ifs.Str, len(args)), nil
		}
		return expand.ReadFields(config, line, len(args), raw), nil
	}, line)
	values = append(values, make([]string, len(args))...)
	for i, name := range args {
		s.setString(name, values[i])
	}
	return statusOf(complete)
}

// readLine takes one byte at a time, to leave the rest for the next command.
func (s *shell) readLine(raw bool) (text string, complete bool) {
	var line []byte
	input, next, escaped := s.p.FD(0), make([]byte, 1), false
	for {
		n, _ := input.Read(next) // Every failure is the end of the input.
		switch {
		case n == 0:
			return string(line), false
		case next[0] == '\n' && !escaped:
			return string(line), true
		case next[0] == '\n':
			line = line[:len(line)-1]
		default:
			line = append(line, next[0])
		}
		escaped = !raw && !escaped && next[0] == '\\'
	}
}
