package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

func (s *shell) builtin(name string) func(args []string) int {
	switch name {
	case ":", "true", "umask", "ulimit", "hash":
		return func([]string) int { return 0 }
	case "false", "echo", "printf", "test", "[", "pwd", "kill":
		return func(args []string) int { return s.p.Lookup(name)(s.p, append([]string{name}, args...)) }
	case "exit", "return":
		return func(args []string) int { return s.leave(name, args) }
	case "break":
		return func(args []string) int { return s.jump(breaking, args) }
	case "continue":
		return func(args []string) int { return s.jump(continuing, args) }
	case "eval":
		return s.eval
	case ".", "source":
		return s.dot
	case "exec":
		return s.exec
	case "command", "builtin":
		return s.commandBuiltin
	case "type":
		return s.describe
	case "cd":
		return s.cd
	case "set":
		return s.setBuiltin
	case "shift":
		return s.shift
	case "unset":
		return s.unset
	case "read":
		return s.read
	case "trap":
		return s.trap
	case "wait":
		return s.wait
	case "getopts":
		// Assuming success would make the usual loop endless.
		return func([]string) int { s.p.Assume("`getopts` finds no option"); return 1 }
	}
	return nil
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

func (s *shell) leave(how string, args []string) int {
	status := s.count(args, s.status) & 0xff
	if how == "exit" {
		s.exit(status)
	}
	s.flow = returning
	return status
}

func (s *shell) jump(kind flow, args []string) int {
	if levels := min(s.count(args, 1), s.loops); levels > 0 {
		s.flow, s.levels = kind, levels
	}
	return 0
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
		if _, ok := s.functions[name]; ok || s.builtin(name) != nil {
			s.p.Printf(1, "%s\n", name)
		} else {
			s.p.Lookup("which")(s.p, []string{"which", name})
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
	node, err := s.p.FS().Stat(dir)
	if err != nil && s.p.MayExist(dir) {
		s.p.Assume("the directory %s exists", dir)
		node, err = s.p.FS().MkdirAll(dir)
	}
	if err != nil || !node.IsDir() {
		return s.complain(2, "cd: can't cd to %s", dir)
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

// onError is the key of the ERR trap.
const onError proc.Signal = -1
