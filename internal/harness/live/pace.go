package live

import (
	"slices"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

const (
	paceStep, slowestPace = 100 * time.Millisecond, 5 * time.Second
	// busyFor is for how long after its start a play mostly works. Later it mostly waits.
	busyFor = 3 * time.Second
	// saturated is the time in each probe that tasks wait for a processor once there is none to spare. Two cores reach noticeable while half idle.
	saturated = probeEvery * 8 / 10
)

// pacer spaces the starts of plays by the lag that is measured.
type pacer struct {
	mutex sync.Mutex
	// starts are those of the last busyFor.
	starts                   []time.Time
	lastDelay, lastSaturated time.Time
}

func (p *pacer) note(source history.LagSource, delay time.Duration, now time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if source != history.LagCPU {
		p.lastDelay = now
	} else if delay >= saturated {
		p.lastSaturated = now
	}
}

func (p *pacer) started(now time.Time) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.starts = append(p.starts, now)
}

// gap grows with the plays at work when the processors are full, and with all in flight when
// answers come late. It is never endless: the load may be somebody else's.
func (p *pacer) gap(inFlight int, now time.Time) time.Duration {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.starts = slices.DeleteFunc(p.starts, func(start time.Time) bool { return now.Sub(start) > busyFor })
	plays := 0
	if now.Sub(p.lastDelay) < 2*probeEvery {
		plays = inFlight
	} else if now.Sub(p.lastSaturated) < 2*probeEvery {
		plays = len(p.starts)
	}
	return min(time.Duration(1+plays)*paceStep, slowestPace)
}

// Pace is how long to leave between starting one play and the next.
func (v *Venue) Pace() time.Duration {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.pacer.gap(len(v.stages), time.Now())
}
