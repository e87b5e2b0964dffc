// Package clock is virtual time: a queue of callbacks that run in the order of
// their times, and in the order of their arrival where times are equal.
package clock

import (
	"container/heap"
	"time"
)

// Clock moves only when Step or Skip is called. It is not safe for concurrent use.
type Clock struct {
	now    time.Time
	queue  timers
	serial int
}

// Timer is a scheduled callback.
type Timer struct {
	clock  *Clock
	at     time.Time
	late   bool
	serial int
	index  int
	run    func()
}

// New returns a clock that reads start.
func New(start time.Time) *Clock { return &Clock{now: start} }

// Now is the current virtual time.
func (c *Clock) Now() time.Time { return c.now }

// At schedules run for t, or for now if t has passed.
func (c *Clock) At(t time.Time, run func()) *Timer { return c.add(t, false, run) }

// After schedules run for d from now.
func (c *Clock) After(d time.Duration, run func()) *Timer { return c.add(c.now.Add(d), false, run) }

// LastAt is like At, but run waits until At has nothing left for that instant.
func (c *Clock) LastAt(t time.Time, run func()) *Timer { return c.add(t, true, run) }

func (c *Clock) add(t time.Time, late bool, run func()) *Timer {
	if t.Before(c.now) {
		t = c.now
	}
	c.serial++
	timer := &Timer{clock: c, at: t, late: late, serial: c.serial, run: run}
	heap.Push(&c.queue, timer)
	return timer
}

// Next is the time of the earliest callback, if there is one.
func (c *Clock) Next() (time.Time, bool) {
	if len(c.queue) == 0 {
		return time.Time{}, false
	}
	return c.queue[0].at, true
}

// Step runs the earliest callback, and reports whether there was one.
func (c *Clock) Step() bool {
	if len(c.queue) == 0 {
		return false
	}
	timer := c.queue[0]
	heap.Pop(&c.queue)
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
	if t != nil && t.index >= 0 {
		heap.Remove(&t.clock.queue, t.index)
	}
}

type timers []*Timer

func (q timers) Len() int { return len(q) }

func (q timers) Less(i, j int) bool {
	a, b := q[i], q[j]
	switch {
	case !a.at.Equal(b.at):
		return a.at.Before(b.at)
	case a.late != b.late:
		return b.late
	}
	return a.serial < b.serial
}

func (q timers) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q *timers) Push(x any) {
	timer := x.(*Timer)
	timer.index = len(*q)
	*q = append(*q, timer)
}

func (q *timers) Pop() any {
	last := len(*q) - 1
	timer := (*q)[last]
	(*q)[last] = nil
	*q = (*q)[:last]
	timer.index = -1
	return timer
}
