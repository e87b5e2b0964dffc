package proc

import (
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/world/internal/clock"
)

// Process is one thread of execution. Its blocking methods may be called only by its own program.
type Process struct {
	*Container
	PID int
	// Env is shared with children: replace it, never change it.
	Env map[string]string
	Dir string

	files    map[int]*File
	held     int64
	round    *Round
	programs int

	dispositions map[Signal]Disposition
	pending      []Signal
	caught       int
	fatal        Signal

	resume  func() (struct{}, bool)
	stop    func()
	yield   func(struct{}) bool
	wakeup  *clock.Timer
	waiters waiters
	done    bool
	status  int
	exited  func(int)
}

// exit unwinds a process's stack.
type exit int

func (c *Container) newProcess(body func(*Process) int) *Process {
	c.lastPID++
	p := &Process{PID: c.lastPID, Container: c, files: map[int]*File{}, dispositions: map[Signal]Disposition{}}
	p.resume, p.stop = iter.Pull(func(yield func(struct{}) bool) {
		p.yield = yield
		p.status = p.run(body)
	})
	c.processes = append(c.processes, p)
	p.wake()
	return p
}

func (p *Process) run(body func(*Process) int) (status int) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case exit:
			status = int(r)
		default:
			// The expansion library panics on syntax that it parses but does not implement.
			p.Assume("a script that cannot be interpreted (%v) succeeds", r)
		}
	}()
	p.checkAlive()
	return body(p) & 0xff
}

func (p *Process) wake() {
	if p.done || p.wakeup != nil {
		return
	}
	p.wakeup = p.Clock.After(0, func() {
		p.wakeup = nil
		if _, alive := p.resume(); !alive {
			p.finish(p.status)
		}
	})
}

// waiters are processes that are parked until something happens.
type waiters []*Process

func (w *waiters) await(p *Process, ready func() bool) {
	p.park(func() bool {
		if ready() {
			return true
		}
		*w = append(*w, p)
		return false
	})
}

func (w *waiters) wake() {
	for _, p := range *w {
		p.wake()
	}
	*w = nil
}

func (p *Process) finish(status int) {
	p.done, p.status = true, status
	p.wakeup.Stop()
	p.memory -= p.held
	p.processes = slices.DeleteFunc(p.processes, func(q *Process) bool { return q == p })
	for _, fd := range slices.Sorted(maps.Keys(p.files)) {
		p.SetFile(fd, nil)
	}
	p.waiters.wake()
	if p.exited != nil {
		p.exited(status)
	}
}

// park gives way to others until ready reports true. Whoever makes it true must wake p.
func (p *Process) park(ready func() bool) {
	for p.checkAlive(); !ready(); p.checkAlive() {
		if !p.yield(struct{}{}) {
			p.Exit(128 + int(SIGKILL))
		}
	}
}

func (p *Process) checkAlive() {
	if p.fatal != 0 {
		p.Exit(128 + int(p.fatal))
	}
}

// Exit ends the process. It never returns: its result is for a caller that must.
func (p *Process) Exit(status int) int { panic(exit(status & 0xff)) }

// Fork starts a child with the same open files, environment, directory and ignored signals.
func (p *Process) Fork(body func(child *Process) int) *Process {
	p.Step(1)
	if len(p.processes) >= MaxProcesses {
		p.Stall(fmt.Sprintf("it passed the limit of %d processes", MaxProcesses))
	}
	child := p.newProcess(body)
	child.Env, child.Dir, child.round = p.Env, p.Dir, p.round
	for fd, file := range p.files {
		child.SetFile(fd, file)
	}
	maps.Copy(child.dispositions, p.dispositions)
	child.DropHandlers()
	return child
}

// Wait blocks until child has ended, and returns its status.
func (p *Process) Wait(child *Process) int {
	child.waiters.await(p, func() bool { return child.done })
	return child.status
}

// WaitOrSignal is like Wait, but gives up with 128 plus the number of a caught signal.
func (p *Process) WaitOrSignal(child *Process) (status int, ended bool) {
	child.waiters.await(p, func() bool { return child.done || len(p.pending) > 0 })
	if len(p.pending) > 0 {
		return 128 + int(p.pending[0]), false
	}
	return child.status, true
}

// Find returns the live process with that number, or nil.
func (p *Process) Find(pid int) *Process {
	p.Effect()
	for _, q := range p.processes {
		if q.PID == pid {
			return q
		}
	}
	return nil
}

// Lookup finds a simulated program by its base name, or returns nil.
func (p *Process) Lookup(name string) Program { return p.Programs(path.Base(name)) }

// Abs resolves name against the working directory.
func (p *Process) Abs(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	if cost := len(p.Dir) * len(p.Dir) >> 14; cost > 0 { // A deep directory is slow to find.
		p.Step(cost)
	}
	return path.Join(p.Dir, name)
}

// Now is the virtual time.
func (p *Process) Now() time.Time {
	p.Effect()
	return p.Clock.Now()
}

// Random returns the container's next pseudo-random number below n.
func (p *Process) Random(n int) int {
	p.Effect()
	return p.random.IntN(n)
}

// Pause blocks until a signal ends the process.
func (p *Process) Pause() { p.park(func() bool { return false }) }

// Await blocks until the function that start is given has been called. Then, or if the process ends first, it calls cancel.
func (p *Process) Await(start func(done func()) (cancel func())) {
	p.Effect()
	over := false
	defer start(func() {
		over = true
		p.wake()
	})()
	p.park(func() bool { return over })
}

// Alarm sends sig to child after d, unless cancel is called first.
func (p *Process) Alarm(d time.Duration, child *Process, sig Signal) (cancel func()) {
	p.Effect()
	return p.Clock.After(d, func() { child.Signal(sig) }).Stop
}

func (p *Process) sleepUntil(t time.Time) {
	c := p.Clock
	defer c.At(t, p.wake).Stop()
	p.park(func() bool { return !c.Now().Before(t) })
}

// Age is the time since the container was made.
func (p *Process) Age() time.Duration { return p.Now().Sub(p.started) }
