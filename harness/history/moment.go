package history

import "time"

// Resolution is the precision of the API's timestamps. Engines compute
// deadlines from them, so anything may come this much early.
const Resolution = time.Second

// Moment is when something happened, as the span in which it must lie. A bound
// is only ever broken by the reading most favourable to the engine.
type Moment struct {
	Earliest time.Duration `json:"earliest"`
	// Latest is when the harness saw it.
	Latest time.Duration `json:"latest"`
	// Doubt is how much before Earliest it may have been, had the harness been lagging.
	Doubt time.Duration `json:"doubt,omitempty"`
	// Watch is the kind of object that showed it, and Sequence the event's index.
	// Sequences give the true order only within one watch.
	Watch    string `json:"watch,omitempty"`
	Sequence int    `json:"sequence,omitempty"`
}
