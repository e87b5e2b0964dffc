package proc

import "time"

// Round watches one pass of a loop. A pass that changed nothing, and saw nothing change, will
// repeat exactly until a file changes. So a loop that polls for a file need not be run while it
// waits, however long that is, and still ends at the instant at which it would have.
type Round struct {
	outer *Round
	// streams is how many streams existed before the pass. Using a later one leaves no trace.
	streams int
	files   int
	busy    bool
	sleeps  int
	// doze says that the passes before were idle, with one sleep each.
	doze bool
}

// BeginRound starts watching the process and its future children. idlePasses is how many
// passes in a row EndRound has called idle, and previous is the last of them.
func (p *Process) BeginRound(previous *Round, idlePasses int) *Round {
	// The first idle pass may still have depended on the status that the loop began with.
	settled := idlePasses >= 2 && previous.files == p.FS.Version()
	if settled && previous.sleeps == 0 && len(p.pending) == 0 {
		p.dozeOff()
	}
	p.round = &Round{outer: p.round, streams: p.streams, files: p.FS.Version(), doze: settled && previous.sleeps == 1}
	return p.round
}

// EndRound stops watching, and reports whether the pass was idle.
func (p *Process) EndRound(r *Round) bool {
	p.round = r.outer
	return !r.busy && r.files == p.FS.Version()
}

// Effect declares that the process did something that would not repeat alike.
func (p *Process) Effect() { p.used(0) }

func (p *Process) used(stream int) {
	for r := p.round; r != nil; r = r.outer {
		r.busy = r.busy || stream <= r.streams
	}
}

// Sleep blocks for d of virtual time.
func (p *Process) Sleep(d time.Duration) {
	if d <= 0 {
		return
	}
	for r := p.round; r != nil; r = r.outer {
		r.sleeps++
	}
	start := p.Clock.Now()
	end := start.Add(d)
	if r := p.round; r != nil && r.doze && !r.busy && r.files == p.FS.Version() {
		p.dozeOff()
		if waited := p.Clock.Now().Sub(start); waited > d {
			end = start.Add((waited + d - 1) / d * d)
		}
	}
	p.sleepUntil(end)
}

// dozeOff waits for a change of files, or for a signal that the loop's shell must act on.
func (p *Process) dozeOff() {
	version, signals := p.FS.Version(), p.signals
	p.dozing = append(p.dozing, p)
	p.FS.OnChange(p.wake)
	p.park(func() bool { return p.FS.Version() != version || p.signals != signals })
}

// AwaitChange blocks until a file changes, or a signal arrives in the container.
func (p *Process) AwaitChange() {
	p.Effect()
	p.Step(1)
	p.dozeOff()
}
