package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"github.com/wfconform/wfconform/engine/world/dialect"
)

// builtins is filled by init, as some of them run commands, which look here.
var builtins map[string]func(s *shell, args []string) int

func init() {
	builtins = map[string]func(*shell, []string) int{
		"exit": (*shell).exitBuiltin, "return": (*shell).returnBuiltin, "break": jump(breaking), "continue": jump(continuing),
		"eval": (*shell).eval, ".": (*shell).dot, "source": (*shell).dot, "exec": (*shell).exec,
		"command": (*shell).commandBuiltin, "builtin": (*shell).commandBuiltin, "type": (*shell).describe,
		"cd": (*shell).cd, "set": (*shell).setBuiltin, "shift": (*shell).shift, "unset": (*shell).unset,
		"echo": (*shell).echo, "read": (*shell).read, "trap": (*shell).trap, "wait": (*shell).wait,
		// Assuming success would make the usual loop endless.
		"getopts": func(s *shell, _ []string) int { s.p.Assume("`getopts` finds no option"); return 1 },
	}
	for _, name := range []string{":", "true", "umask", "ulimit", "hash"} {
		builtins[name] = func(*shell, []string) int { return 0 }
	}
	for _, name := range []string{"false", "printf", "test", "[", "pwd", "kill"} {
		builtins[name] = func(s *shell, args []string) int { return s.utility(name, args...) }
	}
}

// utility runs one in the shell's own process.
func (s *shell) utility(name string, args ...string) int {
	return s.p.Lookup(name)(s.p, append([]string{name}, args...))
}

func (s *shell) echo(args []string) int {
	if s.dialect == dialect.Dash { // It always reads backslashes.
		args = append([]string{"-e"}, args...)
	}
	return s.utility("echo", args...)
}

// count reads a builtin's optional number. A bad one ends the shell.
func (s *shell) count(args []string, otherwise int) int {
	if len(args) == 0 {
		return otherwise
	}
	n, err := strconv.Atoi(strings.TrimSpace(args[0]))
	if err != nil {
		s.exit(s.complain(2, "Illegal number: %s", args[0]))
	}
	return n
}

func (s *shell) exitBuiltin(args []string) int {
	if len(args) == 0 && s.exiting != nil {
		return s.exit(*s.exiting)
	}
	return s.exit(s.count(args, s.status) & 0xff)
}

func (s *shell) returnBuiltin(args []string) int {
	s.flow = returning
	return s.count(args, s.status) & 0xff
}

func jump(kind flow) func(*shell, []string) int {
	return func(s *shell, args []string) int {
		if levels := min(s.count(args, 1), s.loops); levels > 0 {
			s.flow, s.levels = kind, levels
		}
		return 0
	}
}

func (s *shell) eval(args []string) int {
	s.source(strings.Join(args, " "))
	return s.status
}

func (s *shell) dot(args []string) int {
	if len(args) == 0 {
		return s.complain(2, ".: a file name is required")
	}
	file, err := s.p.Open(args[0])
	if err != nil {
		return s.p.AssumeSuccess("the image's script " + args[0])
	}
	if s.source(s.p.ReadAll(s.p.Stream(file))); s.flow == returning {
		s.flow = onward
	}
	return s.status
}

func (s *shell) commandBuiltin(args []string) int {
	switch {
	case len(args) == 0:
		return 0
	case args[0] == "-v" || args[0] == "-V":
		return s.describe(args[1:])
	case args[0] == "-p" || args[0] == "--":
		return s.commandBuiltin(args[1:])
	}
	return s.invoke(args)
}

func (s *shell) describe(names []string) int {
	for _, name := range names {
		if _, ok := s.functions[name]; ok || builtins[name] != nil {
			s.p.Printf(1, "%s\n", name)
		} else {
			s.utility("which", name)
		}
	}
	return 0
}

func (s *shell) cd(args []string) int {
	dir := s.get("HOME").String()
	if len(args) > 0 {
		dir = args[len(args)-1]
	}
	if dir == "-" {
		dir = s.get("OLDPWD").String()
	}
	dir = s.p.Abs(dir)
	if node, err := s.p.EnsureDir(dir); err != nil || !node.IsDir() {
		return s.complain(s.errorStatus(), "cd: can't cd to %s", dir)
	}
	s.setString("OLDPWD", s.p.Dir)
	s.setString("PWD", dir)
	s.p.Dir = dir
	return 0
}

func (s *shell) setBuiltin(args []string) int {
	s.changes++
	operands, _, ok := s.setOptions(args)
	if !ok {
		s.p.Assume("`set %s` changes nothing", strings.Join(args, " "))
	} else if len(operands) > 0 || slices.Contains(args, "--") {
		s.p.Allocate(sizeOf(operands) - sizeOf(s.params))
		s.params = operands
	}
	return 0
}

func (s *shell) shift(args []string) int {
	n := s.count(args, 1)
	if n < 0 || n > len(s.params) {
		if s.dialect == dialect.Dash {
			s.exit(s.complain(2, "shift: can't shift that many"))
		}
		return 1
	}
	s.p.Allocate(-sizeOf(s.params[:n]))
	s.params = s.params[n:]
	s.changes++
	return 0
}

func (s *shell) unset(args []string) int {
	for _, name := range args {
		if args[0] == "-f" {
			delete(s.functions, name)
			s.changes++
		} else if name != "-v" {
			s.set(name, expand.Variable{})
		}
	}
	return 0
}
