// Package utility has the small programs of a busybox image, for a virtual container.
// One that meets an option it lacks does nothing, and is assumed to succeed.
//
// The list is closed, and so are their options: a step that needs more gets a stub.
package utility

import (
	"bufio"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/engine/world/internal/proc"
)

// verbatim is the option list of a program that parses its own arguments.
const verbatim = "*"

type utility struct {
	// options lists the letters that it knows, each followed by a colon if it takes a value.
	// A leading plus ends the options at the first operand.
	options string
	run     func(*call) error
}

var utilities = map[string]utility{
	"true": {verbatim, succeed}, "false": {verbatim, func(*call) error { return exitStatus(1) }},
	"echo": {verbatim, echo}, "printf": {verbatim, printf}, "yes": {verbatim, yes}, "seq": {"+ws:", seq},
	"test": {verbatim, test}, "[": {verbatim, test}, "expr": {verbatim, expr},
	"sleep": {"", sleep}, "usleep": {"", usleep}, "date": {"uI", date}, "timeout": {"+s:", timeout}, "kill": {verbatim, kill},
	"env": {"+i", env}, "printenv": {"", printenv}, "xargs": {"+rn:I:", xargs}, "which": {"", which},
	"nohup": {"+", wrapper}, "busybox": {"+", wrapper}, "hostname": {"", hostname}, "pwd": {"LP", pwd},
	"basename": {"", basename}, "dirname": {"", dirname}, "mktemp": {"d", mktemp},
	"cat": {"u", cat}, "tee": {"a", tee}, "touch": {"", touch}, "mkdir": {"pm:", mkdir}, "rmdir": {"", rmdir}, "mkfifo": {"", mkfifo},
	"rm": {"rRf", rm}, "mv": {"f", mv}, "cp": {"rRfpa", cp}, "ls": {"1Aad", ls},
	"chmod": {verbatim, chmod}, "chown": {verbatim, succeed}, "sync": {verbatim, succeed},
	"head": {"n:c:", head}, "tail": {"n:c:f", tail}, "wc": {"lwcm", wc}, "tr": {"+dscC", tr}, "cut": {"d:f:c:b:s", cut},
	"sort": {"nru", sortLines}, "uniq": {"cdu", uniq}, "rev": {"", rev}, "tac": {"", tac},
	"grep": {"EFivcqxwose:", grep}, "egrep": {"ivcqxwose:", grep}, "sed": {"nErie:", sed},
	"base64": {"dw:", base64Code}, "md5sum": {"", checksum}, "sha256sum": {"", checksum},
}

// errUnsupported means that the real program might do this, but the simulated one cannot.
var errUnsupported = errors.New("not simulated")

// exitStatus is a failure with nothing to say.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

func succeed(*call) error { return nil }

// chmod only forgets that a file was not executable.
func chmod(c *call) error {
	for _, operand := range c.operands {
		if node, err := c.FS.Stat(c.Abs(operand)); err == nil {
			node.Inert = false
		}
	}
	return nil
}

// call is one run of a utility.
type call struct {
	*proc.Process
	name     string
	flags    map[rune][]string
	operands []string
	out      *bufio.Writer
	// status is what the program ends with unless it returns an error.
	status int
}

// Lookup finds a utility by name, or returns nil.
func Lookup(name string) proc.Program {
	u, ok := utilities[name]
	if !ok {
		return nil
	}
	return func(p *proc.Process, args []string) int {
		c := &call{Process: p, name: path.Base(args[0]), out: bufio.NewWriterSize(p.FD(1), 512)}
		err := c.parse(u.options, args[1:])
		if err == nil {
			err = u.run(c)
		}
		if flushed := c.out.Flush(); err == nil {
			err = flushed
		}
		var status exitStatus
		switch {
		case errors.As(err, &status):
			return int(status)
		case errors.Is(err, errUnsupported):
			return p.AssumeSuccess(fmt.Sprintf("`%.60s`, which is not simulated in this form,", strings.Join(args, " ")))
		}
		c.report(err)
		return c.status
	}
}

// report prints a failure, if there is one, and lets the program go on.
func (c *call) report(err error) {
	if err != nil {
		c.Printf(2, "%s: %s\n", c.name, proc.Explain(err))
		c.status = max(c.status, 1)
	}
}

// print buffers output. A failure to write shows when the buffer is flushed.
func (c *call) print(texts ...string) {
	for _, text := range texts {
		_, _ = c.out.WriteString(text)
	}
}
