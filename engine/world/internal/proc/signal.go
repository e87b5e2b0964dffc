package proc

import (
	"maps"
	"strconv"
	"strings"
)

// Signal is a signal's number on Linux.
type Signal int

// The signals that the simulation itself sends.
const (
	SIGKILL Signal = 9
	SIGPIPE Signal = 13
	SIGTERM Signal = 15
)

const (
	sigchld Signal = 17
	sigcont Signal = 18
)

// ParseSignal reads a number, or a name with or without "SIG". EXIT is 0.
func ParseSignal(text string) (Signal, bool) {
	if n, err := strconv.Atoi(text); err == nil {
		return Signal(n), n >= 0 && n < 65
	}
	name := strings.TrimPrefix(strings.ToUpper(text), "SIG")
	for n, known := range strings.Fields("EXIT HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT") {
		if name == known {
			return Signal(n), true
		}
	}
	return 0, false
}

// Disposition is what a process does with a signal.
type Disposition int

// A signal ends the process, is dropped, or waits for NextSignal.
const (
	Default Disposition = iota
	Ignore
	Catch
)

// Handle sets what the process does with sig.
func (p *Process) Handle(sig Signal, disposition Disposition) { p.dispositions[sig] = disposition }

// Signal sends sig to the process.
func (p *Process) Signal(sig Signal) {
	disposition := p.dispositions[sig]
	switch {
	case p.fatal != 0 || sig == 0:
		return
	case sig == SIGKILL:
		p.fatal = sig
	case disposition == Catch:
		p.pending = append(p.pending, sig)
		p.caught++
	case disposition == Ignore || p.PID == 1 || sig == sigchld || sig == sigcont:
		return
	default:
		p.fatal = sig
	}
	p.wake()
	p.signals++
	p.dozing.wake()
}

// NextSignal takes the oldest caught signal. It does not return if a signal has ended the process.
func (p *Process) NextSignal() (Signal, bool) {
	p.checkAlive()
	if len(p.pending) == 0 {
		return 0, false
	}
	sig := p.pending[0]
	p.pending = p.pending[1:]
	return sig, true
}

// DropHandlers restores the default for caught signals, as starting a new program does.
func (p *Process) DropHandlers() {
	maps.DeleteFunc(p.dispositions, func(_ Signal, d Disposition) bool { return d == Catch })
}
