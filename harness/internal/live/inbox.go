package live

import (
	"context"
	"sync"
	"time"

	"github.com/wfconform/wfconform/harness/play"
)

// inbox stamps and queues a stage's observations. It has no bound, so that a busy stage never delays the watch.
type inbox struct {
	start  time.Time
	signal chan struct{}

	mutex sync.Mutex
	queue []play.Observation
	lost  error
}

func newInbox() *inbox { return &inbox{start: time.Now(), signal: make(chan struct{}, 1)} }

func (i *inbox) put(observation play.Observation) {
	i.change(func() {
		observation.At = time.Since(i.start)
		i.queue = append(i.queue, observation)
	})
}

func (i *inbox) fail(err error) { i.change(func() { i.lost = err }) }

func (i *inbox) change(do func()) {
	i.mutex.Lock()
	do()
	i.mutex.Unlock()
	select {
	case i.signal <- struct{}{}:
	default:
	}
}

// take leaves what came after until for a later call. due reports that nothing more can come in time.
func (i *inbox) take(until time.Duration) (next *play.Observation, due bool, err error) {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	if len(i.queue) > 0 && i.queue[0].At <= until {
		first := i.queue[0]
		next, i.queue = &first, i.queue[1:]
	}
	return next, time.Since(i.start) >= until, i.lost
}

func (i *inbox) next(ctx context.Context, until time.Duration) (*play.Observation, error) {
	timer := time.NewTimer(time.Until(i.start.Add(until)))
	defer timer.Stop()
	for ctx.Err() == nil {
		if next, due, err := i.take(until); next != nil || due || err != nil {
			return next, err
		}
		select {
		case <-ctx.Done():
		case <-timer.C:
		case <-i.signal:
		}
	}
	return nil, context.Cause(ctx)
}
