// Package shrink cuts a case down to the smallest that still shows something.
// Each try may be a real run, so it makes them side by side, and joins the edits that worked.
package shrink

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/internal/explore/flow"
)

// Answer is what a try gave.
type Answer int

// The answers. Unfit costs nothing, so such an edit is tried again once others have changed the case.
const (
	Gone Answer = iota
	Shows
	Unfit
)

// Shrinker has the tests that guide it.
type Shrinker struct {
	// Try is called from several goroutines. from is the smallest case so far.
	Try func(from, smaller *flow.Case) Answer
	// Enough ends the shrinking early. Default: never.
	Enough func(*flow.Case) bool
}

// Shrink returns a case that no edit was seen to make smaller without losing what it shows. It leaves c as it is.
func (s Shrinker) Shrink(c *flow.Case) *flow.Case {
	// An edit that lost the symptom seldom keeps it later. Only a cut is worth a second try, once nothing else is left.
	spoiling, forgottenAt := map[string]bool{}, size(c)
	for s.Enough == nil || !s.Enough(c) {
		smaller := s.round(c, cuts, spoiling)
		if smaller == nil {
			smaller = s.round(c, trims, spoiling)
		}
		switch {
		case smaller != nil:
			c = smaller
		case size(c) < forgottenAt:
			for _, cut := range cuts(c) {
				delete(spoiling, cut.name)
			}
			forgottenAt = size(c)
		default:
			return c
		}
	}
	return c
}

// size counts a DAG for more than steps, so that a case that can be either ends as steps.
func size(c *flow.Case) int {
	text := flow.Text(c)
	return len(text) + 10*strings.Count(text, `"`+string(flow.DAG)+`"`)
}

type candidate struct {
	*flow.Case
	edits  []string
	size   int
	answer Answer
}

// round tries each edit alone, and then the good ones together. It returns nil if none was good.
func (s Shrinker) round(c *flow.Case, list func(*flow.Case) []edit, spoiling map[string]bool) *flow.Case {
	var singles [][]string
	for _, e := range list(c) {
		if !spoiling[e.name] {
			singles = append(singles, []string{e.name})
		}
	}
	var good []*candidate
	var names []string
	for _, tried := range s.tryAll(c, list, singles, size(c)) {
		if spoiling[tried.edits[0]] = tried.answer == Gone; tried.answer == Shows {
			good, names = append(good, tried), append(names, tried.edits[0])
		}
	}
	if len(good) == 0 {
		return nil
	}
	return s.join(c, list, good[0], names[1:]).Case
}

// join adds edits to those of a good candidate. Mostly they all go together. If not, each half gets its turn.
func (s Shrinker) join(c *flow.Case, list func(*flow.Case) []edit, best *candidate, more []string) *candidate {
	tried := s.tryAll(c, list, [][]string{slices.Concat(best.edits, more)}, best.size)
	switch half := len(more) / 2; {
	case len(tried) > 0 && tried[0].answer == Shows:
		return tried[0]
	case half == 0:
		return best
	default:
		return s.join(c, list, s.join(c, list, best, more[:half]), more[half:])
	}
}

// tryAll tries the different cases that are below a size, and returns them, the smallest first.
func (s Shrinker) tryAll(c *flow.Case, list func(*flow.Case) []edit, choices [][]string, below int) (candidates []*candidate) {
	var trying sync.WaitGroup
	seen := map[string]bool{}
	for _, names := range choices {
		edited := flow.Clone(c)
		edits := list(edited)
		// The first names cut most, and go last, so that they win where two edits meet.
		for _, name := range slices.Backward(names) {
			edits[slices.IndexFunc(edits, func(e edit) bool { return e.name == name })].apply()
		}
		tidy(edited)
		if text := flow.Text(edited); size(edited) < below && !seen[text] {
			tried := &candidate{Case: flow.Clone(edited), edits: names, size: size(edited)}
			seen[text], candidates = true, append(candidates, tried)
			trying.Go(func() { tried.answer = s.Try(c, tried.Case) })
		}
	}
	trying.Wait()
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(a.size, b.size) })
	return candidates
}
