package explore

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/oracle"
	"github.com/wfconform/wfconform/internal/explore/shrink"
)

// isolate shrinks a difference, and says who is to blame. It returns nil for one that does not come again.
func (x *explorer) isolate(ctx context.Context, original *suspect) (*cause, error) {
	smallest := original
	var err error
	// A busy cluster can bring these about.
	if slices.Contains([]oracle.Kind{oracle.Hang, oracle.WrongCleanUp, oracle.WrongTime, oracle.Derailed}, original.kind()) {
		if smallest, err = x.examine(ctx, original.Candidate, nil); !original.isLike(smallest) {
			return nil, err
		}
	}
	if original.knownAs() == "" || x.Against != nil {
		smallest, err = x.shrink(ctx, smallest)
	}
	found := &cause{engine: smallest.engine, suspect: smallest, patterns: []coverage.Set{smallest.Traits}}
	found.KnownAs, found.Seen = smallest.knownAs(), 1
	if found.isUnfinished = x.causes.of(smallest) != nil || x.isCutShort(ctx); err == nil && !found.isUnfinished {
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
			candidate := prepare(ctx, c)
			if candidate == nil || x.isCutShort(ctx) || !x.mayShow(original, candidate) || candidate.needsLuck(ctx) {
				return shrink.Unfit
			}
			candidate.mayKill = original.kind() == oracle.Crash
			found, err := x.examineOnce(ctx, candidate, original.engine)
			mutex.Lock()
			defer mutex.Unlock()
			if failure = cmp.Or(failure, err); !original.isLike(found) {
				return shrink.Gone
			}
			shown[c] = found
			return shrink.Shows
		},
		Enough: func(c *flow.Case) bool { return failure != nil || x.causes.of(shown[c]) != nil || x.isCutShort(ctx) },
	}.Shrink(original.Case)
	return shown[smallest], failure
}

// mayShow saves the plays of smaller workflows that cannot have a suspect's symptom.
// It also keeps a sound workflow from shrinking into one that an edit has broken.
func (x *explorer) mayShow(s *suspect, smaller *Candidate) bool {
	return smaller.Invalid() == s.Invalid() && (s.Miswritten() || !smaller.Miswritten()) &&
		(s.want != s.Want || smaller.Want.Allows(s.kind())) && (x.Virtual || !x.causes.seemsSound(smaller.Traits))
}

// examineOnce remembers its answers, as different workflows shrink to the same ones.
func (x *explorer) examineOnce(ctx context.Context, c *Candidate, suspected *Engine) (*suspect, error) {
	const forgetEvery = 3000
	type question struct {
		engine *Engine
		key    string
	}
	if x.examinations.Add(1)%forgetEvery == 0 {
		x.examined.Clear()
	}
	examine, _ := x.examined.LoadOrStore(question{suspected, c.key()}, sync.OnceValues(func() (*suspect, error) {
		x.shrinkingPlays.Add(1)
		defer x.shrinkingPlays.Add(-1)
		found, err := x.examine(ctx, c, suspected)
		if found == unanswered && err == nil {
			found, err = x.examine(ctx, c, suspected)
		}
		return found, err
	}))
	return examine.(func() (*suspect, error))()
}
