// Package proc is the kernel of a virtual container: processes, signals, pipes
// and limits. A process is a coroutine that the virtual clock resumes, so only
// one runs at a time and every run is the same. Nothing here touches the host.
package proc

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/world/internal/clock"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// What one container may use before it counts as running for ever.
const (
	// MaxSteps bounds commands, counting each BytesPerStep read or written as one.
	MaxSteps = 200_000
	// BytesPerStep makes MaxSteps a limit on output too.
	BytesPerStep = 128
	// MaxMemory bounds the bytes that are really allocated for variables and buffers.
	MaxMemory = 16 << 20
	// MaxProcesses bounds the processes alive at once.
	MaxProcesses = 1000
)

// graceSteps lets a stalled shell run its trap when a signal arrives.
const graceSteps = 1000

// Program is the body of a process. It returns the exit status.
type Program func(p *Process, args []string) int

// Config describes a container.
type Config struct {
	Clock *clock.Clock
	FS    *memfs.FS
	// Lookup finds a program by its base name, or returns nil.
	Lookup func(name string) Program
	// Hostname is the pod's name.
	Hostname string
	// Image tells which shell `sh` is. Default: unknown.
	Image string
	// Seed decides $RANDOM and temporary names.
	Seed uint64
	// MemoryLimit is in bytes. Default: none.
	MemoryLimit int64
	// Opaque says that files may exist which FS does not hold.
	Opaque bool
	// Assume hears of each thing that could not be simulated, once.
	Assume func(what string)
	// OnStall hears of the first limit that makes a process count as busy for ever. It may be nil.
	OnStall func(why string)
	// Spend hears of work as it is done. It may be nil.
	Spend func(steps int)
}

// Container is a set of processes that share files and limits.
type Container struct {
	Config
	processes    []*Process
	lastPID      int
	streams      int
	steps        int
	allowance    int
	traffic      int
	memory       int64
	random       *rand.Rand
	assumed      []string
	stalled      string
	oomKilled    bool
	extrapolated bool
	started      time.Time
	signals      int
	dozing       []*Process
}

// NewContainer returns a container with no process.
func NewContainer(config Config) *Container {
	return &Container{Config: config, allowance: MaxSteps, started: config.Clock.Now(), random: rand.New(rand.NewPCG(config.Seed, 0))}
}

// Command describes a process that is started from outside.
type Command struct {
	Args []string
	Env  map[string]string
	// Dir is made if it is missing. Default: the root.
	Dir            string
	Stdin          string
	Stdout, Stderr *Log
	// Init makes the process number 1, which ignores signals that it has no handler for.
	Init bool
	// Program runs instead of what Args names. Default: none.
	Program Program
	// Exited is called with the exit status.
	Exited func(status int)
}

// Start creates a process, which runs when the clock next moves.
func (c *Container) Start(cmd Command) *Process {
	if !cmd.Init && c.lastPID == 0 {
		c.lastPID = 1
	}
	p := c.newProcess(func(p *Process) int {
		if cmd.Program != nil {
			return cmd.Program(p, cmd.Args)
		}
		return p.Exec(cmd.Args)
	})
	p.Env, p.Dir, p.exited = cmd.Env, "/", cmd.Exited
	p.Dir = p.Abs(cmd.Dir)
	if _, err := c.FS.MkdirAll(p.Dir); err != nil {
		p.Dir = "/"
	}
	p.SetFile(0, p.Text(cmd.Stdin))
	p.SetFile(1, c.newFile(cmd.Stdout))
	p.SetFile(2, c.newFile(cmd.Stderr))
	return p
}

// SignalAll sends sig to every process.
func (c *Container) SignalAll(sig Signal) {
	for _, p := range c.processes {
		p.Signal(sig)
	}
}

// Close frees every process at once, without calling Exited. No process may be running.
func (c *Container) Close() {
	for len(c.processes) > 0 {
		p := c.processes[0]
		p.exited = nil
		p.stop()
		p.finish(128 + int(SIGKILL))
	}
}

// Steps is how much work the container has done.
func (c *Container) Steps() int { return c.steps }

// OOMKilled reports whether the memory limit ended the container.
func (c *Container) OOMKilled() bool { return c.oomKilled }

// Extrapolated reports an OOM kill that came at MaxMemory, on the way to a higher limit.
func (c *Container) Extrapolated() bool { return c.extrapolated }

// Stalled says which limit stopped the interpretation, if one did.
func (c *Container) Stalled() string { return c.stalled }

// Assume records something that could not be simulated.
func (p *Process) Assume(format string, args ...any) {
	c, what := p.container, fmt.Sprintf(format, args...)
	if !slices.Contains(c.assumed, what) {
		c.assumed = append(c.assumed, what)
		c.Assume(what)
	}
}

// Guessed reports whether anything was assumed in the container.
func (p *Process) Guessed() bool { return len(p.container.assumed) > 0 }

// MayExist reports whether a file that is missing here may well exist in a real container.
func (p *Process) MayExist(name string) bool {
	name = p.Abs(name) + "/"
	for _, dir := range []string{"/bin/", "/etc/", "/lib/", "/opt/", "/proc/", "/run/", "/sbin/", "/sys/", "/usr/", "/var/run/secrets/"} {
		if strings.HasPrefix(name, dir) {
			return true
		}
	}
	return p.container.Opaque || p.Guessed()
}

// Step accounts for n units of work, and stalls past the limit.
func (p *Process) Step(n int) {
	p.checkAlive()
	c := p.container
	if c.steps += n; c.Spend != nil {
		c.Spend(n)
	}
	if c.steps > c.allowance {
		p.Stall(fmt.Sprintf("it passed the limit of %d commands or %d MiB of input and output", MaxSteps, MaxSteps*BytesPerStep>>20))
		c.allowance = c.steps + graceSteps
	}
}

// Stall treats the process as busy for ever. It returns only for a signal that the process catches.
func (p *Process) Stall(why string) {
	if p.container.stalled == "" {
		if p.container.stalled = why; p.container.OnStall != nil {
			p.container.OnStall(why)
		}
	}
	seen := p.caught
	p.park(func() bool { return p.caught != seen })
}

// Allocate accounts for n bytes that the process holds, or frees them if n is negative.
func (p *Process) Allocate(n int) {
	c := p.container
	p.memory += int64(n)
	c.memory += int64(n)
	if n <= 0 {
		return
	}
	overLimit := c.MemoryLimit > 0 && c.memory > c.MemoryLimit
	switch {
	case !overLimit && c.memory <= MaxMemory:
		return
	case c.MemoryLimit == 0:
		p.Stall(fmt.Sprintf("it passed the limit of %d MiB of memory", MaxMemory>>20))
		p.Exit(128 + int(SIGTERM))
	case !overLimit:
		c.extrapolated = true
	}
	p.RunOutOfMemory()
}

// RunOutOfMemory kills the whole container, as the kernel does at a memory limit. It does not return.
func (p *Process) RunOutOfMemory() {
	p.container.oomKilled = true
	p.container.SignalAll(SIGKILL)
	p.checkAlive()
}
