package proc

import "fmt"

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

// Step accounts for n units of work, and stalls past the limit.
func (p *Process) Step(n int) {
	p.checkAlive()
	if p.Steps += n; p.Spend != nil {
		p.Spend(n)
	}
	if p.Steps > p.allowance {
		p.Stall(fmt.Sprintf("it passed the limit of %d commands or %d MiB of input and output", MaxSteps, MaxSteps*BytesPerStep>>20))
		p.allowance = p.Steps + graceSteps
	}
}

// Stall treats the process as busy for ever. It returns only for a signal that the process catches.
func (p *Process) Stall(why string) {
	if p.Stalled == "" {
		if p.Stalled = why; p.OnStall != nil {
			p.OnStall(why)
		}
	}
	seen := p.caught
	p.park(func() bool { return p.caught != seen })
}

// Allocate accounts for n bytes that the process holds, or frees them if n is negative.
func (p *Process) Allocate(n int) {
	p.held += int64(n)
	p.memory += int64(n)
	if n <= 0 {
		return
	}
	overLimit := p.MemoryLimit > 0 && p.memory > p.MemoryLimit
	switch {
	case !overLimit && p.memory <= MaxMemory:
		return
	case p.MemoryLimit == 0:
		p.Stall(fmt.Sprintf("it passed the limit of %d MiB of memory", MaxMemory>>20))
		p.Exit(128 + int(SIGTERM))
	case !overLimit:
		p.Extrapolated = true
	}
	p.RunOutOfMemory()
}

// RunOutOfMemory kills the whole container, as the kernel does at a memory limit. It does not return.
func (p *Process) RunOutOfMemory() {
	p.OOMKilled = true
	p.SignalAll(SIGKILL)
	p.checkAlive()
}
