package generate

import "github.com/wfconform/wfconform/internal/explore/flow"

func mutexes(names ...string) *flow.Synchronization {
	locks := &flow.Synchronization{}
	for _, name := range names {
		locks.Mutexes = append(locks.Mutexes, &flow.Mutex{Name: name})
	}
	return locks
}

func (g *grower) locks() *flow.Synchronization {
	switch g.random.IntN(6) {
	case 0, 1:
		key := flow.Key{Name: flow.ConfigMap, Key: oneOf(g, "one", "one", "two", "two", "two", "gone")}
		if g.oneIn(6) {
			key.Name = "gone"
		}
		return &flow.Synchronization{Semaphores: []*flow.Semaphore{{ConfigMapKeyRef: key}}}
	case 2:
		return mutexes(oneOf(g, "other", "third"), "lock")
	}
	return mutexes("lock")
}

// lock has a template or the workflow take locks, and mostly gives it a rival within the workflow.
func (g *grower) lock() {
	site, locks := g.site(anywhere), g.locks()
	if g.oneIn(5) {
		g.Settings.Synchronization = locks
	} else {
		site.Template.Synchronization = locks
	}
	switch pod := g.podIn(site.Call); {
	case !site.IsStep():
	case g.oneIn(2) && !site.Loops():
		if site.WithSequence = (&flow.Sequence{Count: "2"}); pod != nil && g.oneIn(2) {
			g.hold(pod)
		}
	default:
		g.appendTo(site.Parent.Template, g.oneIn(2)).Template.Synchronization = oneOf(g, flow.Clone(locks), mutexes("lock"))
	}
	if g.oneIn(4) {
		spellSingly(locks)
	}
}

// spellSingly writes the last lock in the older way.
func spellSingly(locks *flow.Synchronization) {
	if last := len(locks.Mutexes) - 1; last > 0 {
		locks.Mutex, locks.Mutexes = locks.Mutexes[last], locks.Mutexes[:last]
	} else if last == 0 {
		locks.Mutex, locks.Mutexes = locks.Mutexes[0], nil
	} else {
		locks.Semaphore, locks.Semaphores = locks.Semaphores[0], nil
	}
}

// contend submits further workflows while the first holds a lock, so that the order in the queue is no race.
func (g *grower) contend() {
	holder, locks, rival := g.site(func(s *flow.Site) bool { return !nests(s) }), g.locks(), &flow.Action{Name: flow.Submit}
	if g.oneIn(2) {
		if g.Settings.Synchronization = locks; len(locks.Mutexes) > 1 {
			rival.Locks = mutexes("lock")
		}
	} else {
		if g.oneIn(4) {
			holder.Template = &flow.Template{Kind: flow.Suspend, Inputs: holder.Template.Inputs}
		}
		holder.Template.Synchronization = locks
	}
	if holder.Template.Duration = ""; isPod(holder) {
		g.hold(holder)
	}
	switch g.Actions = append(g.Actions, rival); g.random.IntN(6) {
	case 0, 1:
		g.Actions = append(g.Actions, &flow.Action{Name: oneOf(g, flow.Stop, flow.Terminate), OnLatest: !g.oneIn(3)})
	case 2:
		g.Actions = append(g.Actions, &flow.Action{Name: flow.Submit, Priority: oneOf(g, 1, 1, -1)})
	case 3:
		if g.Exits = append(g.Exits, 1); holder.Template.Synchronization != nil {
			holder.Template.RetryStrategy = &flow.RetryStrategy{Limit: number(1), Backoff: &flow.Backoff{Duration: oneOf(g, "1", "3s")}}
		}
	case 4:
		if locks.Semaphores != nil {
			g.Actions = append(g.Actions, &flow.Action{Name: flow.RaiseLimit})
		}
	}
}
