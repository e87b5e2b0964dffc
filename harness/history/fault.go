package history

import (
	"fmt"
	"time"
)

// FaultChange is what happened to a fault.
type FaultChange string

// A fault is armed, fires each time that it touches something, and may be lifted.
const (
	FaultArmed  FaultChange = "armed"
	FaultFired  FaultChange = "fired"
	FaultLifted FaultChange = "lifted"
)

// The names of the crash sweep's faults, which no step can take.
const (
	// CountedWrites fires on each write of an undisturbed play, and changes nothing.
	CountedWrites = "the count"
	// SweptWrite restarts the engine after one write.
	SweptWrite = "the sweep"
)

// Fault is news of a fault that the harness ordered.
type Fault struct {
	Name   string      `json:"name"`
	Change FaultChange `json:"change"`
	// Text says what was ordered or, on firing, what was touched.
	Text string `json:"text,omitempty"`
}

func (f *Fault) String() string {
	if f.Text == "" {
		return fmt.Sprintf("fault %q %s", f.Name, f.Change)
	}
	return fmt.Sprintf("fault %q %s: %s", f.Name, f.Change, f.Text)
}

// FaultSpan is the life of a fault so far.
type FaultSpan struct {
	Name string
	// Order says what was ordered.
	Order string
	Armed time.Duration
	// Fired is the last of its Firings, or nil.
	Fired   *Moment
	Firings int
	Lifted  bool
}

// often reports a fault whose further firings would only fill the timeline.
func (f *FaultSpan) often() bool { return f != nil && f.Firings > 5 }

func (s *State) applyFault(fault *Fault) {
	switch span := s.Faults[fault.Name]; {
	case fault.Change == FaultArmed:
		s.Faults[fault.Name] = &FaultSpan{Name: fault.Name, Order: fault.Text, Armed: s.Now}
	case span == nil:
	case fault.Change == FaultFired:
		span.Fired = new(Between(s.Now, s.Now))
		span.Firings++
	case fault.Change == FaultLifted:
		span.Lifted = true
	}
}
