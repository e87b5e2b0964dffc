package explore

import (
	"slices"

	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/internal/explore/oracle"
	"github.com/wfconform/wfconform/reports/exploration"
)

// alike is the likeness from which a difference probably has a cause that is in hand.
const alike = 0.3

// record counts, for one trait, the drawn workflows that differed and the plays that were sound.
type record struct{ differed, sound int }

// guilt is near 1 for a trait that has often gone wrong and never right. One difference alone says nothing.
func (r record) guilt() float64 {
	return float64(r.differed-1) / float64(r.differed+1+2*r.sound)
}

func (c *causes) noteDifference(traits coverage.Set) {
	c.edit(func() {
		for _, trait := range traits {
			c.records[trait] = record{c.records[trait].differed + 1, c.records[trait].sound}
		}
	})
}

// likeness guesses, from 0 to 1, whether a difference has the cause of a finding or of one of some others.
// It goes by the guiltiest trait that they share. Unlike a pattern it explains nothing, and only says what to shrink first.
func (c *causes) likeness(s *suspect, others []*suspect) (most float64) {
	const forAnotherSymptom = 0.6
	weigh := func(traits coverage.Set, other *suspect) {
		weight := forAnotherSymptom
		if other == nil || s.isLike(other) {
			weight = 1
		}
		for _, trait := range traits.Shared(s.Traits) {
			most = max(most, weight*c.records[trait].guilt())
		}
	}
	c.edit(func() {
		for _, each := range c.list {
			if each.engine == s.engine && len(each.patterns) > 0 && each.Status != exploration.Gone {
				weigh(each.patterns[0], each.suspect)
			}
		}
		for _, other := range others {
			weigh(other.Traits, other)
		}
	})
	return most
}

// nextToShrink is the waiting difference that is least like those in hand, or of two the smaller. It is nil if none is worth its plays now:
// while there is time to draw, drawing finds a new cause sooner than shrinking what seems to be an old one.
func (x *explorer) nextToShrink() *suspect {
	const sizeOfNoWorth, mostAlike = 4000.0, 2
	// Each further workflow that kills the controller would cost all the plays beside it.
	if i := slices.IndexFunc(x.waiting, func(s *suspect) bool { return s.kind() == oracle.Crash }); i >= 0 {
		return x.waiting[i]
	}
	likeness, doubts := make([]float64, len(x.waiting)), make([]float64, len(x.waiting))
	for i, s := range x.waiting {
		likeness[i] = x.causes.likeness(s, x.shrinking)
		doubts[i] = likeness[i] + float64(s.Size)/sizeOfNoWorth
	}
	best := slices.Index(doubts, slices.Min(doubts))
	if likeness[best] >= alike && len(x.shrinking) >= mostAlike && x.explores() && len(x.waiting) < mostWaiting {
		return nil
	}
	return x.waiting[best]
}
