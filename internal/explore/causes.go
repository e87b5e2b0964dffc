package explore

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/internal/explore/coverage"
	"github.com/wfconform/wfconform/reports/exploration"
)

// cause is a group of differences. A workflow belongs to it if it has all the traits of one of its patterns.
type cause struct {
	engine *Engine
	// patterns are the traits of smallest workflows. guesses are what such a workflow shares with a larger one that shrank to it.
	patterns, guesses []coverage.Set
	// features are all those of its smallest workflow.
	features coverage.Set
	// suspect is nil for the finding of an earlier run.
	suspect *suspect
	// isUnfinished reports that shrinking stopped early, as another cause seemed to explain it or the time was up.
	isUnfinished bool
	// Finding has no ID until the cause is confirmed.
	exploration.Finding
}

// causes is what the goroutines of a run share.
type causes struct {
	mutex sync.Mutex
	list  []*cause
	tally coverage.Tally
	// sound has the traits of the latest workflows that were played as they should be.
	sound   []coverage.Set
	records map[uint64]record
}

// of returns the cause that explains a difference, or nil.
func (c *causes) of(s *suspect) *cause {
	knownAs := s.knownAs()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	fits := func(pattern coverage.Set) bool { return pattern.Within(s.Traits) }
	for _, each := range c.list {
		isSame := knownAs != "" && knownAs == each.KnownAs || slices.ContainsFunc(each.patterns, fits) || slices.ContainsFunc(each.guesses, fits)
		if each.engine == s.engine && isSame && each.Status != exploration.Gone {
			return each
		}
	}
	return nil
}

func (s *suspect) knownAs() string { return s.engine.Known.Match(s.Candidate) }

// edit changes a cause, or the list of them.
func (c *causes) edit(change func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	change()
}

// widen has a cause explain a workflow that it did not, unless that would take in one that was played as it should be.
func (c *causes) widen(each *cause, traits coverage.Set) {
	c.edit(func() {
		if len(each.patterns) == 0 {
			return
		}
		if guess := each.patterns[0].Shared(traits); !slices.ContainsFunc(c.sound, guess.Within) && 3*len(guess) >= 2*len(each.patterns[0]) {
			each.guesses = append(each.guesses, guess)
		}
	})
}

func (c *causes) cover(features coverage.Features) { c.edit(func() { c.tally.Add(features) }) }

// noteSound remembers a workflow that was played as it should be, which refutes the guesses that it fits.
func (c *causes) noteSound(features coverage.Features) {
	const mostSound = 2000
	traits := features.Traits
	c.edit(func() {
		c.sound = append(c.sound[max(0, len(c.sound)+1-mostSound):], traits)
		for _, feature := range features.All {
			c.records[feature] = record{c.records[feature].differed, c.records[feature].sound + 1}
		}
		for _, each := range c.list {
			each.guesses = slices.DeleteFunc(each.guesses, func(guess coverage.Set) bool { return guess.Within(traits) })
		}
	})
}

// seemsSound reports that a workflow with all these traits, and little else, was played as it should be.
func (c *causes) seemsSound(traits coverage.Set) (seems bool) {
	c.edit(func() {
		seems = slices.ContainsFunc(c.sound, func(sound coverage.Set) bool { return len(sound) <= 2*len(traits) && traits.Within(sound) })
	})
	return seems
}

func (c *causes) findings() (findings []exploration.Finding) {
	c.edit(func() {
		for _, each := range c.list {
			if each.ID != "" {
				findings = append(findings, each.Finding)
			}
		}
	})
	return findings
}

func (c *causes) covered() exploration.Coverage {
	covered := exploration.Coverage{Combinations: c.tally.Combinations()}
	for _, word := range slices.SortedFunc(maps.Keys(c.tally.Words), cmp.Compare) {
		covered.Features = append(covered.Features, exploration.Feature{Name: word, Workflows: c.tally.Words[word]})
	}
	return covered
}
