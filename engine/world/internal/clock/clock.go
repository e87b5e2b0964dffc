// Package clock is virtual time: a queue of callbacks that run in the order of
// their times, and in the order of their arrival where times are equal.
package clock

import (
	"cmp"
	"slices"
	"time"
)

// Clock moves only when Step or Skip is called. It is not safe for concurrent use.
type Clock struct {
	now time.Time
	// queue has the earliest timer last.
	queue  []*Timer
	serial int
}

// Timer is a scheduled callback.
type Timer struct {
	clock  *Clock
	at     time.Time
	rank   int // orders timers of one instant, before serial does
	serial int
	run    func()
}

// New returns a clock that reads start.
func New(start time.Time) *Clock { return &Clock{now: start} }

// Now is the current virtual time.
func (c *Clock) Now() time.Time { return c.now }

// At schedules run for t, or for now if t has passed.
func (c *Clock) At(t time.Time, run func()) *Timer { return c.add(t, 0, run) }

// After schedules run for d from now.
func (c *Clock) After(d time.Duration, run func()) *Timer { return c.add(c.now.Add(d), 0, run) }

// LastAt is like At, but run waits until At has nothing left for that instant.
func (c *Clock) LastAt(t time.Time, run func()) *Timer { return c.add(t, 1, run) }

func (c *Clock) add(t time.Time, rank int, run func()) *Timer {
	if t.Before(c.now) {
		t = c.now
	}
	c.serial++
	timer := &Timer{clock: c, at: t, rank: rank, serial: c.serial, run: run}
	i, _ := c.find(timer)
	c.queue = slices.Insert(c.queue, i, timer)
	return timer
}

// Next is the time of the earliest callback, if there is one.
func (c *Clock) Next() (time.Time, bool) {
	if len(c.queue) == 0 {
		return time.Time{}, false
	}
	return c.queue[len(c.queue)-1].at, true
}

// Step runs the earliest callback, and reports whether there was one.
func (c *Clock) Step() bool {
	if len(c.queue) == 0 {
		return false
	}
	timer := c.queue[len(c.queue)-1]
	timer.Stop()
	c.now = timer.at
	timer.run()
	return true
}

// Skip moves towards t without running anything, so never past a callback.
func (c *Clock) Skip(t time.Time) {
	if next, ok := c.Next(); ok && next.Before(t) {
		t = next
	}
	if t.After(c.now) {
		c.now = t
	}
}

// Stop cancels the callback. It does nothing to a nil, stopped or spent timer.
func (t *Timer) Stop() {
	if t == nil {
		return
	}
	if i, queued := t.clock.find(t); queued {
		t.clock.queue = slices.Delete(t.clock.queue, i, i+1)
	}
}

func (c *Clock) find(t *Timer) (int, bool) {
	return slices.BinarySearchFunc(c.queue, t, func(a, b *Timer) int {
		return cmp.Or(b.at.Compare(a.at), b.rank-a.rank, b.serial-a.serial)
	})
}
