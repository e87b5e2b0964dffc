package live

import (
	"slices"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

const (
	paceStep, slowestPace = 100 * time.Millisecond, 5 * time.Second
	// overduePace is added for each pod of the backlog. It is about what a kubelet spends on one.
	overduePace = time.Second
	// busyFor is for how long after its start a play mostly works. Later it mostly waits.
	busyFor = 3 * time.Second
	// saturated is the time in each probe that tasks wait for a processor once there is none to spare. Two cores reach noticeable while half idle.
	saturated = probeEvery * 8 / 10
	// playOnKubelet is about the least processor time that a play costs on a real node, where each container takes a runtime to start.
	playOnKubelet = 4 * time.Second
)

// pacer spaces the starts of plays by the lag that is measured.
type pacer struct {
	node backlog
	// playTime is for how long a play fills the processors where we share them with real nodes, and 0 elsewhere.
	playTime time.Duration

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

// gap grows with the plays at work when the processors are full, with all unfinished ones when answers
// come late, and with the pods that wait for the node. It is never endless: the load may be somebody else's.
func (p *pacer) gap(unfinished int, now time.Time) time.Duration {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.starts = slices.DeleteFunc(p.starts, func(start time.Time) bool { return now.Sub(start) > busyFor })
	isFull := now.Sub(p.lastSaturated) < 2*probeEvery
	plays := 0
	if now.Sub(p.lastDelay) < 2*probeEvery {
		plays = unfinished
	} else if isFull {
		plays = len(p.starts) / 2 // A step for each would outlast their work, and leave the processors idle.
	}
	least := p.playTime / 4 // Few start before their load shows.
	if isFull {
		least = p.playTime
	}
	gap := max(time.Duration(1+plays)*paceStep, least) + time.Duration(p.node.overdue(now))*overduePace
	return min(gap, slowestPace+5*p.playTime)
}

// ShareProcessors says that real nodes run on the harness's own processors, of which so many are this run's. Call it before the first play.
func (n *Namespace) ShareProcessors(count float64) {
	n.pacer.playTime = time.Duration(float64(playOnKubelet) / count)
}

// Pace is how long to leave between starting one play and the next.
func (n *Namespace) Pace() time.Duration {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return n.pacer.gap(len(n.stages), time.Now())
}
