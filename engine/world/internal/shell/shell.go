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
	// exiting is the status that the shell was ending with, while the EXIT trap runs.
	exiting *int
	// inline says that the script came with -c, and that this is no subshell.
	inline bool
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
		source, operands, s.inline = operands[0], operands[1:], true
		if len(operands) > 0 {
			s.name, operands = operands[0], operands[1:]
		}
	case len(operands) == 0 || strings.Contains(flags, "s"):
		source = p.ReadAll(p.FD(0))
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
	return s.exit(s.status)
}

// source runs text one statement at a time, so that the lines before a syntax error still happen.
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
	for failure != nil && len(statements) > 0 && sharesLine(text, statements[len(statements)-1]) {
		statements = statements[:len(statements)-1]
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

// sharesLine reports whether more than a comment follows a statement's ; or & on its line.
func sharesLine(text string, st *syntax.Stmt) bool {
	if !st.Semicolon.IsValid() {
		return false
	}
	rest := strings.TrimLeft(text[min(int(st.Semicolon.Offset())+1, len(text)):], " \t")
	return rest != "" && rest[0] != '\n' && rest[0] != '#'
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
		return sub.exit(sub.status)
	})
}
