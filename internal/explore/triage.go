package explore

import (
	"context"
	"slices"
	"time"

	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/reports/exploration"
)

// startTriage starts on the differences that no cause explains, and on the causes that are ready to be confirmed.
func (x *explorer) startTriage(ctx context.Context) {
	x.isOutOfTime.Store(x.mustStopShrinking())
	// Weighing all that wait is too costly to do after each play.
	if x.Virtual || x.busy == 0 || time.Since(x.weighedAt) > time.Second/2 {
		x.weighedAt = time.Now()
		x.startShrinking(ctx)
	}
	// Confirming has the cluster to itself, and so waits until it is worth the pause. The last pause comes anyway.
	const enough, longest = 10, 5 * time.Minute
	isWorthIt := (len(x.ready) >= enough+x.counts.New || time.Since(x.readySince) > longest) && x.hasTimeFor(2*toShrink)
	if len(x.ready) > 0 && len(x.confirming) == 0 && (x.Virtual || isWorthIt || x.isOutOfTime.Load() || x.busy == 0 && !x.hasRoom()) {
		x.confirming, x.ready = x.ready, nil
		x.startConfirming(ctx, slices.Clone(x.confirming), x.capacity)
	}
	// A known defect blames nobody anew, so it needs no quiet. But under load a hang takes long to call, and would hold up a pause.
	if !x.hasTimeFor(toShrink/2) || x.busy == 0 && !x.explores() {
		for _, each := range x.reminders {
			x.startConfirming(ctx, []*cause{each}, exploration.Confirmations)
		}
		x.reminding, x.reminders = append(x.reminding, x.reminders...), nil
	}
	x.isEnding = x.isEnding || x.isOutOfTime.Load() || x.busy == 0 && !x.explores()
}

func (x *explorer) startShrinking(ctx context.Context) {
	x.waiting = slices.DeleteFunc(x.waiting, x.isExplained)
	for len(x.waiting) > 0 && len(x.shrinking) < mostShrinking && x.mayShrink() {
		next := x.nextToShrink()
		if next == nil {
			return
		}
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
	return ctx.Err() != nil || x.isOutOfTime.Load()
}

// unsettled lists the differences that have no finding yet.
func (x *explorer) unsettled() (open []*flow.Case) {
	for _, each := range slices.Concat(x.ready, x.confirming, x.reminders, x.reminding) {
		open = append(open, each.suspect.Case)
	}
	for _, s := range slices.Concat(x.shrinking, x.waiting) {
		open = append(open, s.Case)
	}
	return append(open, x.unplayed...)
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
