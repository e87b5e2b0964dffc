package controller

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"k8s.io/client-go/tools/cache"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
)

// ledger has the standing of every workflow. It is filled from the API server at the start and then from this
// controller's own reads and writes, never from a cache, so it cannot miss a holder.
type ledger struct {
	// turn is held from when a pass asks for its rivals until its result is recorded.
	turn sync.Mutex
	// wake has a workflow looked at again.
	wake func(cache.ObjectName)

	mu        sync.Mutex
	standings map[cache.ObjectName]core.Standing
}

func (c *Controller) loadLedger(ctx context.Context) error {
	err := c.store.EachUnfinished(ctx, c.Namespace, func(wf *api.Workflow) {
		key := cache.MetaObjectToName(wf)
		c.ledger.record(key, core.StandingOf(wf))
		c.queue.Add(key) // it may be deleted before the watch has seen it
	})
	if err != nil {
		return fmt.Errorf("listing the holders of locks: %w", err)
	}
	return nil
}

func (l *ledger) rivals(of cache.ObjectName) []core.Standing {
	l.mu.Lock()
	defer l.mu.Unlock()
	rivals := make([]core.Standing, 0, len(l.standings))
	for key, standing := range l.standings {
		if key != of {
			rivals = append(rivals, standing)
		}
	}
	return rivals
}

func (l *ledger) standing(key cache.ObjectName) core.Standing {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.standings[key]
}

// record notes a workflow's standing, and wakes those that queue behind it.
func (l *ledger) record(key cache.ObjectName, standing core.Standing) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.standings[key]
	if reflect.DeepEqual(before, standing) {
		return
	}
	if l.standings[key] = standing; standing.Empty() {
		delete(l.standings, key)
	}
	for other, theirs := range l.standings {
		if before.Delays(theirs) || standing.Delays(theirs) {
			l.wake(other)
		}
	}
}

// recordDoubt follows a write that may or may not have been applied. Until the next read, what it would take counts as taken.
func (l *ledger) recordDoubt(key cache.ObjectName, attempted core.Standing) {
	merged := l.standing(key)
	holds := map[string][]string{}
	maps.Copy(holds, merged.Holds)
	for lock, holders := range attempted.Holds {
		holds[lock] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(holds[lock], holders))))
	}
	merged.Workflow, merged.Holds = attempted.Workflow, holds
	l.record(key, merged)
}
