package explore

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/shrink"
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
				if ctx.Err() == nil {
					x.shrinking = without(x.shrinking, next)
					x.admit(found, next)
				}
			}, err
		})
	}
	// Confirming has the cluster to itself, and so waits until it is worth the pause.
	const enough, longest = 5, 4 * time.Minute
	if len(x.ready) > 0 && !x.confirming && (x.Virtual || len(x.ready) >= enough || time.Since(x.readySince) > longest || x.busy == 0 && !x.hasRoom()) {
		x.startConfirming(ctx)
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

// mayShrink leaves differences for the next run once the time is up, but only if this one has its answer.
func (x *explorer) mayShrink() bool {
	const typical = time.Minute
	return x.Virtual && time.Now().Before(x.Deadline) || time.Until(x.Deadline) > typical || x.counts.New+len(x.shrinking)+len(x.ready) == 0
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
	for _, each := range x.ready {
		open = append(open, each.suspect)
	}
	return open
}

// admit files a shrunk difference under its cause, which may be a new one.
func (x *explorer) admit(found *cause, original *suspect) {
	if found == nil {
		return
	}
	if same := x.causes.of(found.suspect); same != nil {
		x.causes.edit(func() { same.Seen++ })
		x.causes.widen(same, original.Traits)
		return
	}
	if len(x.ready) == 0 {
		x.readySince = time.Now()
	}
	x.ready = append(x.ready, found)
	x.causes.edit(func() { x.causes.list = append(x.causes.list, found) })
}

// isolate shrinks a difference, and says who is to blame. It returns nil for one that does not come again.
func (x *explorer) isolate(ctx context.Context, original *suspect) (*cause, error) {
	smallest, err := x.examine(ctx, original.Candidate)
	if !original.isLike(smallest) {
		return nil, err
	}
	knownAs := original.knownAs()
	if knownAs == "" || x.Against != nil {
		smallest, err = x.shrink(ctx, smallest)
	}
	found := &cause{engine: smallest.engine, suspect: smallest, patterns: []coverage.Set{smallest.Traits}}
	found.KnownAs, found.Seen = smallest.knownAs(), 1
	if err == nil && x.causes.of(smallest) == nil {
		err = x.blame(ctx, found)
	}
	return found, err
}

func (s *suspect) isLike(other *suspect) bool {
	return other != nil && other.engine == s.engine && other.symptoms.Has(s.kind())
}

func (x *explorer) shrink(ctx context.Context, original *suspect) (*suspect, error) {
	var mutex sync.Mutex
	var failure error
	shown := map[*flow.Case]*suspect{original.Case: original}
	smallest := shrink.Shrinker{
		Try: func(c *flow.Case) shrink.Answer {
			// A smaller workflow must not slip into another fault, which would then hide this one.
			candidate := prepare(ctx, c)
			if candidate == nil || candidate.Invalid() != original.Invalid() || original.engine.Known.Match(candidate) != original.knownAs() || candidate.needsLuck(ctx) {
				return shrink.Unfit
			}
			found, err := x.examineOnce(ctx, candidate)
			mutex.Lock()
			defer mutex.Unlock()
			if failure = cmp.Or(failure, err); !original.isLike(found) {
				return shrink.Gone
			}
			shown[c] = found
			return shrink.Shows
		},
		Enough: func(c *flow.Case) bool { return failure != nil || x.causes.of(shown[c]) != nil },
	}.Shrink(original.Case)
	return shown[smallest], failure
}

// examineOnce remembers its answers, as different workflows shrink to the same ones.
func (x *explorer) examineOnce(ctx context.Context, c *Candidate) (*suspect, error) {
	examine, _ := x.examined.LoadOrStore(c.key(), sync.OnceValues(func() (*suspect, error) {
		found, err := x.examine(ctx, c)
		if found == unanswered && err == nil {
			found, err = x.examine(ctx, c)
		}
		return found, err
	}))
	return examine.(func() (*suspect, error))()
}
