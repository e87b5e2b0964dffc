package proc

import (
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/world/internal/clock"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// Process is one thread of execution. Its blocking methods may be called only by its own program.
type Process struct {
	PID int
	// Env is shared with children: replace it, never change it.
	Env map[string]string
	Dir string

	container *Container
	files     map[int]*File
	memory    int64
	round     *Round
	programs  int

	dispositions map[Signal]Disposition
	pending      []Signal
	caught       int
	fatal        Signal

	resume  func() (struct{}, bool)
	stop    func()
	yield   func(struct{}) bool
	wakeup  *clock.Timer
	waiters []*Process
	done    bool
	status  int
	exited  func(int)
}

// exit unwinds a process's stack.
type exit int

func (c *Container) newProcess(body func(*Process) int) *Process {
	c.lastPID++
	p := &Process{PID: c.lastPID, container: c, files: map[int]*File{}}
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
	p.wakeup = p.container.Clock.After(0, func() {
		p.wakeup = nil
		if _, alive := p.resume(); !alive {
			p.finish(p.status)
		}
	})
}

func (p *Process) finish(status int) {
	c := p.container
	p.done, p.status = true, status
	p.wakeup.Stop()
	c.memory -= p.memory
	c.processes = slices.DeleteFunc(c.processes, func(q *Process) bool { return q == p })
	for _, fd := range slices.Sorted(maps.Keys(p.files)) {
		p.SetFile(fd, nil)
	}
	for _, waiter := range p.waiters {
		waiter.wake()
	}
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

// Exit ends the process. It does not return.
func (p *Process) Exit(status int) { panic(exit(status & 0xff)) }

// Fork starts a child with the same open files, environment, directory and ignored signals.
func (p *Process) Fork(body func(child *Process) int) *Process {
	p.Step(1)
	if len(p.container.processes) >= MaxProcesses {
		p.Stall(fmt.Sprintf("it passed the limit of %d processes", MaxProcesses))
	}
	child := p.container.newProcess(body)
	child.Env, child.Dir, child.round = p.Env, p.Dir, p.round
	for fd, file := range p.files {
		child.SetFile(fd, file)
	}
	for sig, disposition := range p.dispositions {
		if disposition == Ignore {
			child.Handle(sig, Ignore)
		}
	}
	return child
}

// Wait blocks until child has ended, and returns its status.
func (p *Process) Wait(child *Process) int {
	child.waiters = append(child.waiters, p)
	p.park(func() bool { return child.done })
	return child.status
}

// WaitOrSignal is like Wait, but gives up with 128 plus the number of a caught signal.
func (p *Process) WaitOrSignal(child *Process) (status int, ended bool) {
	child.waiters = append(child.waiters, p)
	p.park(func() bool { return child.done || len(p.pending) > 0 })
	if len(p.pending) > 0 {
		return 128 + int(p.pending[0]), false
	}
	return child.status, true
}

// Find returns the live process with that number, or nil.
func (p *Process) Find(pid int) *Process {
	p.Effect()
	for _, q := range p.container.processes {
		if q.PID == pid {
			return q
		}
	}
	return nil
}

// Lookup finds a simulated program by its base name, or returns nil.
func (p *Process) Lookup(name string) Program { return p.container.Lookup(path.Base(name)) }

// FS is the container's files.
func (p *Process) FS() *memfs.FS { return p.container.FS }

// Hostname is the pod's name.
func (p *Process) Hostname() string { return p.container.Hostname }

// Image is the container's.
func (p *Process) Image() string { return p.container.Image }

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
	return p.container.Clock.Now()
}

// Random returns the container's next pseudo-random number below n.
func (p *Process) Random(n int) int {
	p.Effect()
	return p.container.random.IntN(n)
}

// Pause blocks until a signal ends the process.
func (p *Process) Pause() { p.park(func() bool { return false }) }

// Alarm sends sig to child after d, unless cancel is called first.
func (p *Process) Alarm(d time.Duration, child *Process, sig Signal) (cancel func()) {
	p.Effect()
	return p.container.Clock.After(d, func() { child.Signal(sig) }).Stop
}

func (p *Process) sleepUntil(t time.Time) {
	c := p.container.Clock
	defer c.At(t, p.wake).Stop()
	p.park(func() bool { return !c.Now().Before(t) })
}

// Age is the time since the container was made.
func (p *Process) Age() time.Duration { return p.Now().Sub(p.container.started) }
