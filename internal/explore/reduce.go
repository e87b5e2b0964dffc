package explore

import (
	"cmp"
	"context"
	"sync"

	"github.com/wfconform/wfconform/internal/explore/flow"
	"github.com/wfconform/wfconform/internal/explore/oracle"
	"github.com/wfconform/wfconform/internal/explore/shrink"
)

// A leap keeps leapChance of showing the symptom. An edit whose chance is hopeless gets no play.
const leapChance, hopeless = 0.4, 0.05

// reduction is the shrinking of one difference. A real play costs a hundred simulations, so the clues choose which to make.
type reduction struct {
	*explorer
	original *suspect
	// prepared holds the candidates by their cases' text, as one guess meets many of those of the last.
	prepared sync.Map

	mutex   sync.Mutex
	shown   map[*flow.Case]*suspect
	failure error
}

// shrink returns the smallest workflow that was seen to have a suspect's symptom.
func (x *explorer) shrink(ctx context.Context, original *suspect) (*suspect, error) {
	r := &reduction{explorer: x, original: original, shown: map[*flow.Case]*suspect{original.Case: original}}
	c := original.Case
	if !x.Virtual {
		c = r.leap(ctx, c)
	}
	c = shrink.Shrinker{
		Try: func(from, smaller *flow.Case) shrink.Answer {
			if !x.Virtual && r.chance(ctx, r.cluesOf(from), smaller) < hopeless {
				return shrink.Unfit
			}
			return r.play(ctx, smaller)
		},
		Enough: func(c *flow.Case) bool { return r.isOver(ctx, c) },
	}.Shrink(c)
	return r.shown[c], r.failure
}

// leap shrinks in virtual time for as long as the likely causes stay, and plays only the outcome. A miss clears those, and changes the next guess.
func (r *reduction) leap(ctx context.Context, c *flow.Case) *flow.Case {
	const mostMisses = 3
	for misses := 0; misses < mostMisses && !r.isOver(ctx, c); {
		clues := r.cluesOf(c)
		guess := shrink.Shrinker{Try: func(_, smaller *flow.Case) shrink.Answer {
			if r.chance(ctx, clues, smaller) >= leapChance {
				return shrink.Shows
			}
			return shrink.Gone
		}}.Shrink(c)
		if guess == c {
			break
		}
		if r.play(ctx, guess) == shrink.Shows {
			c = guess
		} else {
			misses++
		}
	}
	return c
}

func (r *reduction) isOver(ctx context.Context, c *flow.Case) bool {
	return r.failure != nil || r.causes.of(r.shown[c]) != nil || r.isCutShort(ctx)
}

func (r *reduction) cluesOf(c *flow.Case) clues {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.causes.cluesIn(r.shown[c].All)
}

func (r *reduction) chance(ctx context.Context, clues clues, c *flow.Case) float64 {
	if candidate := r.candidate(ctx, c); candidate != nil {
		return clues.chanceIn(candidate.All)
	}
	return 0
}

// candidate is nil for a smaller workflow that cannot have the symptom. It also keeps a sound workflow from shrinking into one that an edit has broken.
func (r *reduction) candidate(ctx context.Context, c *flow.Case) *Candidate {
	s, text := r.original, flow.Text(c)
	if known, isKnown := r.prepared.Load(text); isKnown {
		return known.(*Candidate)
	}
	smaller := prepare(ctx, c)
	if smaller != nil && smaller.Invalid() == s.Invalid() && (s.Miswritten() || !smaller.Miswritten()) && (s.want != s.Want || smaller.Want.Allows(s.kind())) {
		smaller.mayKill = s.kind() == oracle.Crash
	} else {
		smaller = nil
	}
	r.prepared.Store(text, smaller)
	return smaller
}

func (r *reduction) play(ctx context.Context, c *flow.Case) shrink.Answer {
	candidate := r.candidate(ctx, c)
	if candidate == nil || r.isCutShort(ctx) || !r.Virtual && r.causes.seemsSound(candidate.Traits) || candidate.needsLuck(ctx) {
		return shrink.Unfit
	}
	found, err := r.examineOnce(ctx, candidate, r.original.engine)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.failure = cmp.Or(r.failure, err); !r.original.isLike(found) {
		return shrink.Gone
	}
	r.shown[c] = found
	return shrink.Shows
}
