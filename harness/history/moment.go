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

// Between is the moment of something that the harness did from start to end.
func Between(start, end time.Duration) Moment {
	return Moment{Earliest: start - Resolution, Latest: end}
}

// JustNow is the moment of something that the last event showed, with no timestamp.
func (s *State) JustNow() Moment { return *sighting{at: s.Now}.unstamped() }

// sighting makes the moments that one event shows.
type sighting struct {
	header   *Header
	watch    string
	at       time.Duration
	sequence int
}

func (s sighting) unstamped() *Moment {
	return &Moment{Earliest: s.at - Resolution, Latest: s.at, Doubt: s.at, Watch: s.watch, Sequence: s.sequence}
}

// byCluster trusts a timestamp of the API server or the node.
func (s sighting) byCluster(stamp time.Time) *Moment {
	moment := s.unstamped()
	if !stamp.IsZero() {
		moment.Earliest, moment.Doubt = min(stamp.Sub(s.header.Epoch), s.at), 0
	}
	return moment
}

// byEngine trusts the engine's timestamp only within its reaction time, or a
// stale one would excuse whatever was computed from it.
func (s sighting) byEngine(stamp time.Time) *Moment {
	moment := s.byCluster(stamp)
	if stale := s.at - Resolution - s.header.Reaction - moment.Earliest; stale > 0 {
		moment.Earliest, moment.Doubt = moment.Earliest+stale, stale
	}
	return moment
}
