package replay

import (
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// FaultSpan is the life of a fault so far.
type FaultSpan struct {
	Name string
	// Order says what was ordered.
	Order string
	Armed time.Duration
	// Fired is the last of its Firings, or nil.
	Fired   *history.Moment
	Firings int
	Lifted  bool
}

// often reports a fault whose further firings would only fill the timeline.
func (f *FaultSpan) often() bool { return f != nil && f.Firings > 5 }

func (s *State) applyFault(fault *history.Fault) {
	if fault.Change != history.FaultFired {
		s.ledger.lastStep = sighting{at: s.Now, sequence: s.applied}
	}
	switch span := s.Faults[fault.Name]; {
	case fault.Change == history.FaultArmed:
		s.Faults[fault.Name] = &FaultSpan{Name: fault.Name, Order: fault.Text, Armed: s.Now}
	case span == nil:
	case fault.Change == history.FaultFired:
		span.Fired = new(Between(s.Now, s.Now))
		span.Fired.Sequence = s.applied
		span.Firings++
	case fault.Change == history.FaultLifted:
		span.Lifted = true
	}
}
