// Package proc is the kernel of a virtual container: processes, signals, pipes
// and limits. A process is a coroutine that the virtual clock resumes, so only
// one runs at a time and every run is the same. Nothing here touches the host.
package proc

import (
	"math/rand/v2"
	"time"

	"github.com/wfconform/wfconform/engine/world/internal/clock"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// Program is the body of a process. It returns the exit status.
type Program func(p *Process, args []string) int

// Config describes a container.
type Config struct {
	Clock *clock.Clock
	FS    *memfs.FS
	// Programs finds a program by its base name, or returns nil.
	Programs func(name string) Program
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
	// OnAssume hears of each thing that could not be simulated, once.
	OnAssume func(what string)
	// OnStall hears of the first limit that makes a process count as busy for ever. It may be nil.
	OnStall func(why string)
	// Spend hears of work as it is done. It may be nil.
	Spend func(steps int)
}

// Container is a set of processes that share files and limits.
type Container struct {
	Config
	// Steps is how much work the container has done.
	Steps int
	// Stalled says which limit stopped the interpretation, if one did.
	Stalled string
	// OOMKilled says that the memory limit ended the container.
	OOMKilled bool
	// Extrapolated says that it did so at MaxMemory, on the way to a higher limit.
	Extrapolated bool

	processes []*Process
	lastPID   int
	streams   int
	allowance int
	traffic   int
	memory    int64
	random    *rand.Rand
	assumed   []string
	started   time.Time
	signals   int
	dozing    waiters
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
	p.SetFile(0, c.Text(""))
	p.SetFile(1, c.newFile(File{write: cmd.Stdout.write}))
	p.SetFile(2, c.newFile(File{write: cmd.Stderr.write}))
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
