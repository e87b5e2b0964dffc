package explore

import (
	"slices"

	"github.com/wfconform/wfconform/internal/explore/coverage"
)

// record counts, for one feature, the drawn workflows that differed and the plays that were sound.
type record struct{ differed, sound int32 }

// guilt is high for a feature that has often gone wrong and seldom right.
func (r record) guilt() float64 {
	differed, sound := float64(r.differed)+0.1, float64(r.sound)+1
	return differed * differed / (sound * sound * sound)
}

func (c *causes) noteDifference(features coverage.Set) {
	c.edit(func() {
		for _, feature := range features {
			c.records[feature] = record{c.records[feature].differed + 1, c.records[feature].sound}
		}
	})
}

// clue is a feature of a difference, and the chance that it is the cause.
type clue struct {
	feature uint64
	chance  float64
}

// clues prove nothing. They only say which plays to make first.
type clues []clue

// cluesIn shares the blame for a difference among its features.
func (c *causes) cluesIn(features coverage.Set) clues {
	const negligible = 1e-4
	found, total := make(clues, len(features)), 0.0
	c.edit(func() {
		for i, feature := range features {
			found[i] = clue{feature, c.records[feature].guilt()}
			total += found[i].chance
		}
	})
	for i := range found {
		found[i].chance /= total
	}
	return slices.DeleteFunc(found, func(each clue) bool { return each.chance < negligible })
}

// chanceIn guesses, from 0 to 1, whether a workflow with some features has the cause.
func (c clues) chanceIn(features coverage.Set) (chance float64) {
	for _, each := range c {
		if _, has := slices.BinarySearch(features, each.feature); has {
			chance += each.chance
		}
	}
	return chance
}
