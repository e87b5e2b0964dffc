package explore

import (
	"slices"

	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/oracle"
	"github.com/wfconform/wfconform/reports/exploration"
)

// alike is the likeness from which a difference probably has a cause that is in hand.
const alike = 0.3

// inHand is a cause, or a difference that is being shrunk. The finding of an earlier run has no suspect.
type inHand struct {
	engine   *Engine
	suspect  *suspect
	features coverage.Set
}

func (x *explorer) inHand() (all []inHand) {
	x.causes.edit(func() {
		for _, each := range x.causes.list {
			if len(each.patterns) > 0 && each.Status != exploration.Gone {
				all = append(all, inHand{each.engine, each.suspect, each.features})
			}
		}
	})
	for _, each := range x.shrinking {
		all = append(all, inHand{each.engine, each, each.All})
	}
	return all
}

// likenesses guesses for each waiting difference, from 0 to 1, whether its cause is in hand.
func (x *explorer) likenesses() []float64 {
	const forAnotherSymptom = 0.6
	likeness := make([]float64, len(x.waiting))
	for _, other := range x.inHand() {
		clues := x.causes.cluesIn(other.features)
		for i, s := range x.waiting {
			if s.engine != other.engine {
				continue
			}
			chance := clues.chanceIn(s.All)
			if other.suspect != nil && !s.isLike(other.suspect) {
				chance *= forAnotherSymptom
			}
			likeness[i] = max(likeness[i], chance)
		}
	}
	return likeness
}

// nextToShrink is the waiting difference that is least like those in hand, or of two the smaller. It is nil if none is worth its plays now:
// while there is time to draw, drawing finds a new cause sooner than shrinking what seems to be an old one.
func (x *explorer) nextToShrink() *suspect {
	const sizeOfNoWorth, mostAlike = 4000.0, 2
	// Each further workflow that kills the controller would cost all the plays beside it.
	if i := slices.IndexFunc(x.waiting, func(s *suspect) bool { return s.kind() == oracle.Crash }); i >= 0 {
		return x.waiting[i]
	}
	likeness, doubts := x.likenesses(), make([]float64, len(x.waiting))
	for i, s := range x.waiting {
		doubts[i] = likeness[i] + float64(s.Size)/sizeOfNoWorth
	}
	best := slices.Index(doubts, slices.Min(doubts))
	if likeness[best] >= alike && len(x.shrinking) >= mostAlike && x.explores() && len(x.waiting) < mostWaiting {
		return nil
	}
	return x.waiting[best]
}
