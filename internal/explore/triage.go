package explore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/wfconform/wfconform/reports/exploration"
)

// startTriage starts on the differences that no cause explains, and on the causes that are ready to be confirmed.
func (x *explorer) startTriage(ctx context.Context) {
	x.waiting = slices.DeleteFunc(x.waiting, x.isExplained)
	for len(x.waiting) > 0 && len(x.shrinking) < mostShrinking && x.mayShrink() {
		next := slices.MinFunc(x.waiting, func(a, b *suspect) int {
			return cmp.Or(cmp.Compare(x.likeness(a), x.likeness(b)), cmp.Compare(a.Size, b.Size))
		})
		x.waiting, x.shrinking = without(x.waiting, next), append(x.shrinking, next)
		x.spawn(func() (func(), error) {
			found, err := x.isolate(ctx, next)
			return func() {
				switch x.shrinking = without(x.shrinking, next); {
				case found != nil && found.isUnfinished && x.causes.of(found.suspect) == nil, found != nil && ctx.Err() != nil:
					x.waiting = append(x.waiting, found.suspect)
				case found != nil:
					x.admit(found, next)
				case ctx.Err() != nil:
					x.waiting = append(x.waiting, next)
				}
			}, err
		})
	}
	// Confirming has the cluster to itself, and so waits until it is worth the pause.
	const enough, longest = 6, 5 * time.Minute
	if len(x.ready) > 0 && !x.isAlone && (x.Virtual || len(x.ready) >= enough || time.Since(x.readySince) > longest || x.busy == 0 && !x.hasRoom()) {
		x.startConfirming(ctx, x.ready, true)
		x.ready = nil
	}
	// A known defect blames nobody anew. So those go last, and side by side.
	if x.busy == 0 && !x.explores() {
		for _, each := range x.reminders {
			x.startConfirming(ctx, []*cause{each}, false)
		}
		x.reminders, x.isEnding = nil, true
	}
}

func without[T comparable](list []T, entry T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == entry })
}

func (x *explorer) isExplained(s *suspect) bool {
	known := x.causes.of(s)
	if known != nil {
		x.causes.edit(func() { known.Seen++ })
	}
	return known != nil
}

// isCutShort reports that shrinking must end, and the next run go on with it.
func (x *explorer) isCutShort(ctx context.Context) bool {
	if ctx.Err() != nil {
		return true
	}
	fresh, _ := exploration.Tally(x.causes.findings())
	return fresh > 0 && time.Now().After(x.Deadline)
}

// mayShrink leaves differences for the next run once the time is up, but only if this one has its answer.
func (x *explorer) mayShrink() bool {
	const typical = time.Minute
	return x.Virtual && time.Now().Before(x.Deadline) || time.Until(x.Deadline) > typical || x.counts.New+len(x.shrinking)+len(x.ready)+len(x.confirming) == 0
}

// likeness counts the differences of the same kind that are being shrunk, which may well have the same cause.
func (x *explorer) likeness(s *suspect) (count int) {
	for _, other := range x.shrinking {
		if other.kind() == s.kind() {
			count++
		}
	}
	return count
}

// unsettled lists the differences that have no finding yet.
func (x *explorer) unsettled() []*suspect {
	open := slices.Concat(x.waiting, x.shrinking)
	for _, each := range slices.Concat(x.ready, x.reminders, x.confirming) {
		open = append(open, each.suspect)
	}
	return open
}

// admit files a shrunk difference under its cause, which may be a new one.
func (x *explorer) admit(found *cause, original *suspect) {
	if same := x.causes.of(found.suspect); same != nil {
		x.causes.edit(func() { same.Seen++ })
		x.causes.widen(same, original.Traits)
		return
	}
	x.causes.edit(func() { x.causes.list = append(x.causes.list, found) })
	if found.KnownAs != "" {
		x.reminders = append(x.reminders, found)
		return
	}
	if len(x.ready) == 0 {
		x.readySince = time.Now()
	}
	x.ready = append(x.ready, found)
}
