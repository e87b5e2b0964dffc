package history

import (
	"fmt"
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
