// Package shell runs sh and bash scripts in a virtual container.
//
// Parsing and word expansion are mvdan.cc/sh's. Statements are executed here, because that
// module's interpreter joins commands with the host's pipes and free-running goroutines, which
// a virtual clock cannot order, and has no signals.
package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/wfconform/wfconform/engine/world/dialect"
	"github.com/wfconform/wfconform/engine/world/internal/proc"
	"github.com/wfconform/wfconform/engine/world/internal/utility"
)

// Lookup finds a shell or a utility by name, or returns nil.
func Lookup(name string) proc.Program {
	switch name {
	case "sh", "bash", "ash", "dash":
		return run
	}
	return utility.Lookup(name)
}

type options struct{ errexit, nounset, noglob, pipefail, allexport, xtrace bool }

// flow is a jump that is under way.
type flow int

const (
	onward flow = iota
	breaking
	continuing
	returning
)

type shell struct {
	p         *proc.Process
	name      string
	dialect   dialect.Shell
	pid       int
	params    []string
	scopes    []scope
	functions map[string]*syntax.Stmt
	traps     map[proc.Signal]string
	jobs      []*proc.Process
	lastJob   int
	options   options

	status int
	// substituted is the status of the current command's last command substitution.
	substituted int
	flow        flow
	levels      int
	loops       int
	depth       int
	// tested is positive while a failure is being tested for, so that errexit does not apply.
	tested int
	inTrap bool
	// changes counts changes to the shell's own state, to tell an idle loop.
	changes int
	// expanded is the size of the variables that the current expansion has read.
	expanded int
	// temporary holds the descriptors of process substitutions.
	temporary []int
	// keepRedirects is set by an exec without a command.
	keepRedirects bool
	// replaceable says that the shell has nothing to do after the next program.
	replaceable bool
}

func run(p *proc.Process, args []string) int {
	s := &shell{p: p, name: args[0], pid: p.PID, scopes: []scope{{}}, functions: map[string]*syntax.Stmt{}, traps: map[proc.Signal]string{}}
	s.importEnvironment()
	s.chooseDialect(args[0])
	operands, flags, ok := s.setOptions(args[1:])
	if !ok {
		return p.AssumeSuccess("`" + args[0] + "` with options that are not simulated")
	}
	if s.options.pipefail {
		s.admit(dialect.Pipefail)
	}
	var source string
	switch {
	case strings.Contains(flags, "c") && len(operands) == 0:
		return s.complain(2, "-c requires an argument")
	case strings.Contains(flags, "c"):
		source, operands = operands[0], operands[1:]
		if len(operands) > 0 {
			s.name, operands = operands[0], operands[1:]
		}
	case len(operands) == 0 || strings.Contains(flags, "s"):
		source = p.ReadAll(p.Reader(0))
	default:
		file, err := p.Open(operands[0])
		if err != nil {
			return p.AssumeSuccess("the image's script " + operands[0])
		}
		source, s.name, operands = p.ReadAll(p.Stream(file)), operands[0], operands[1:]
	}
	p.Allocate(sizeOf(operands))
	s.params = operands
	s.source(source)
	s.exit(s.status)
	return 0
}

// source runs text one statement at a time, so that what precedes a syntax error still happens.
func (s *shell) source(text string) {
	defer s.descend()()
	s.p.Step(4 + len(text)/8) // Parsing is slow, and its stack grows with the text.
	var statements []*syntax.Stmt
	var failure error
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(text)) {
		if err != nil {
			failure = err
		} else if failure == nil {
			statements = append(statements, statement)
		}
	}
	if len(statements) == 0 {
		s.status = 0
	}
	for i := 0; i < len(statements) && s.flow == onward; i++ {
		for _, extension := range s.dialect.Lacks(statements[i]) {
			s.admit(extension)
		}
		s.statement(statements[i])
	}
	if failure != nil && s.flow == onward {
		s.exit(s.complain(2, "syntax error: %v", failure))
	}
}

const maxDepth = 1000

// descend guards against endless recursion. It returns the way back.
func (s *shell) descend() func() {
	if s.depth++; s.depth > maxDepth {
		s.p.Stall("its functions passed the limit of 1000 nested calls")
		s.runTraps()
	}
	return func() { s.depth-- }
}

// exit runs the EXIT trap and ends the process.
func (s *shell) exit(status int) {
	if action, ok := s.traps[0]; ok {
		delete(s.traps, 0)
		s.status, s.flow = status, onward
		s.source(action)
	}
	s.p.Exit(status)
}

func (s *shell) runTraps() {
	for !s.inTrap {
		sig, ok := s.p.NextSignal()
		if !ok {
			return
		}
		s.runTrap(s.traps[sig])
	}
}

func (s *shell) runTrap(action string) {
	status, jump := s.status, s.flow
	s.inTrap, s.flow = true, onward
	s.changes++
	s.source(action)
	s.inTrap, s.status = false, status
	if s.flow == onward {
		s.flow = jump
	}
}

func (s *shell) complain(status int, format string, args ...any) int {
	s.p.Printf(2, "%s: "+format+"\n", append([]any{s.name}, args...)...)
	return status
}

// fork runs body in a subshell.
func (s *shell) fork(body func(sub *shell)) *proc.Process {
	sub := &shell{
		name: s.name, dialect: s.dialect, pid: s.pid, params: s.params, functions: maps.Clone(s.functions), traps: map[proc.Signal]string{},
		lastJob: s.lastJob, options: s.options, status: s.status, depth: s.depth, tested: s.tested, scopes: slices.Clone(s.scopes),
	}
	for i, variables := range sub.scopes {
		sub.scopes[i] = maps.Clone(variables)
		s.p.Step(len(variables) / 16)
	}
	s.p.Step(len(s.functions) / 16)
	return s.p.Fork(func(child *proc.Process) int {
		sub.p = child
		body(sub)
		sub.exit(sub.status)
		return 0
	})
}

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
			if option := s.option(name); option != nil {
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

func (s *shell) option(name string) *bool {
	switch name {
	case "e", "errexit":
		return &s.options.errexit
	case "u", "nounset":
		return &s.options.nounset
	case "f", "noglob":
		return &s.options.noglob
	case "a", "allexport":
		return &s.options.allexport
	case "x", "xtrace":
		return &s.options.xtrace
	case "pipefail":
		return &s.options.pipefail
	}
	return nil
}
