package coverage

// Tally counts how often each feature has been tried. The zero value is empty.
type Tally struct {
	// Words counts the workflows that had each.
	Words map[string]int
	seen  map[uint64]int32
}

// Add counts a workflow, and reports whether it had anything new.
func (t *Tally) Add(f Features) (isNew bool) {
	if t.seen == nil {
		t.Words, t.seen = map[string]int{}, map[uint64]int32{}
	}
	for _, word := range f.Words {
		t.Words[word]++
	}
	before := len(t.seen)
	for _, feature := range f.All {
		t.seen[feature]++
	}
	return len(t.seen) > before
}

// Combinations is the number of different features.
func (t *Tally) Combinations() int { return len(t.seen) }

// Novelty is high for a workflow with many features that were seldom tried. The kinds that have few features weigh more,
// or the many ways to write a value would outweigh all that the engine does.
func (t *Tally) Novelty(f Features) float64 {
	const weightOfChoices, weightOfTraits = 30, 4
	return weightOfChoices*t.rarity(f.Choices) + weightOfTraits*t.rarity(f.Traits) + t.rarity(f.Meetings)
}

func (t *Tally) rarity(set Set) (sum float64) {
	for _, feature := range set {
		count := float64(1 + t.seen[feature])
		sum += 1 / (count * count)
	}
	return sum
}
