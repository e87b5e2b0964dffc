package explore

import (
	"context"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/oracle"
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
	found := &cause{engine: smallest.engine, suspect: smallest, patterns: []coverage.Set{smallest.Traits}, features: smallest.All}
	found.KnownAs, found.Seen = smallest.knownAs(), 1
	if found.isUnfinished = x.causes.of(smallest) != nil || x.isCutShort(ctx); err == nil && !found.isUnfinished {
		err = x.blame(ctx, found)
	}
	return found, err
}

func (s *suspect) isLike(other *suspect) bool {
	return other != nil && other.engine == s.engine && other.symptoms.Has(s.kind())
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
