package replay

import (
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// Between is the moment of something that the harness did from start to end.
func Between(start, end time.Duration) history.Moment {
	return history.Moment{Earliest: start - history.Resolution, Latest: end}
}

// JustNow is the moment of something that the last event showed, with no timestamp.
func (s *State) JustNow() history.Moment { return *sighting{at: s.Now}.unstamped() }

// sighting makes the moments that one event shows.
type sighting struct {
	header   *history.Header
	watch    string
	at       time.Duration
	sequence int
}

func (s sighting) unstamped() *history.Moment {
	return &history.Moment{Earliest: s.at - history.Resolution, Latest: s.at, Doubt: s.at, Watch: s.watch, Sequence: s.sequence}
}

// byCluster trusts a timestamp of the API server or the node.
func (s sighting) byCluster(stamp time.Time) *history.Moment {
	moment := s.unstamped()
	if !stamp.IsZero() {
		moment.Earliest, moment.Doubt = min(stamp.Sub(s.header.Epoch), s.at), 0
	}
	return moment
}

// byEngine trusts the engine's timestamp only within its reaction time, or a
// stale one would excuse whatever was computed from it.
func (s sighting) byEngine(stamp time.Time) *history.Moment {
	moment := s.byCluster(stamp)
	if stale := s.at - history.Resolution - s.header.Reaction - moment.Earliest; stale > 0 {
		moment.Earliest, moment.Doubt = moment.Earliest+stale, stale
	}
	return moment
}
