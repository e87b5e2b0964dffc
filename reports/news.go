package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/wfconform/wfconform/harness/judge"
)

// Novelty is how an outcome stands to those of earlier runs.
type Novelty string

// The kinds of novelty.
const (
	// New is a failure that the earlier runs do not show, or show only before a fix.
	New Novelty = "new"
	// NotJudged is a scenario that passed before, and has no verdict now.
	NotJudged Novelty = "not judged"
	// Old is a failure that the last run had too.
	Old Novelty = "old"
	// Flaky is a failure that comes and goes, or a pass that is luck.
	Flaky Novelty = "flaky"
	// Fixed is a pass that ends a failure.
	Fixed Novelty = "fixed"
)

// News is what earlier runs tell of a scenario's outcome.
type News struct {
	Kind Novelty `json:"kind"`
	// Grounds are a sentence or two.
	Grounds string `json:"grounds"`
	// Recent are the last outcomes, up to this run's, each as its first letter.
	Recent string `json:"recent"`
}

// Is reports news of one of these kinds. There may be none.
func (n *News) Is(kinds ...Novelty) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// Earlier is the runs that a report was held against.
type Earlier struct {
	// Runs is 0 if none was of its kind. Last is the newest of them.
	Runs int    `json:"runs"`
	Last Moment `json:"last,omitzero"`
	// Missing are the scenarios that passed there, and that this run lacks.
	Missing []Scenario `json:"missing,omitempty"`
}

// Moment names a run to its owner.
type Moment struct {
	StartedAt time.Time `json:"startedAt"`
	Version   string    `json:"engineVersion"`
}

// Day is such as `2 Jan 2026`.
func (m Moment) Day() string { return m.StartedAt.UTC().Format("2 Jan 2006") }

func (m Moment) String() string {
	if m.Version == "" {
		return m.Day()
	}
	return fmt.Sprintf("%s (%s)", m.Day(), m.Version)
}

// Moment is when the run started, and with which version of the engine.
func (r *Report) Moment() Moment { return Moment{r.StartedAt, r.Engine.Version} }

// HasEarlier reports that its failures are marked as new, old or flaky.
func (r *Report) HasEarlier() bool { return r.Earlier != nil && r.Earlier.Runs > 0 }

// ForgetEarlier removes all that earlier runs told.
func (r *Report) ForgetEarlier() {
	r.Earlier = nil
	for i := range r.Scenarios {
		r.Scenarios[i].News = nil
	}
}

// byUrgency lists the scenarios, and the missing ones, with the new failures first and then the most harmful.
func (r *Report) byUrgency(wanted func(Scenario) bool) []Scenario {
	all := slices.Clone(r.Scenarios)
	if r.Earlier != nil {
		all = append(all, r.Earlier.Missing...)
	}
	all = slices.DeleteFunc(all, func(s Scenario) bool { return !wanted(s) })
	slices.SortStableFunc(all, func(a, b Scenario) int {
		return cmp.Or(first(a.News.Is(New), b.News.Is(New)), first(a.News.Is(NotJudged), b.News.Is(NotJudged)),
			a.HarmDone().Rank()-b.HarmDone().Rank(), first(a.Unexpected(), b.Unexpected()), first(a.News.Is(Old), b.News.Is(Old)))
	})
	return all
}

// first orders what is true before what is false.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func marked(kinds ...Novelty) func(Scenario) bool {
	return func(s Scenario) bool { return s.News.Is(kinds...) }
}

func failedAs(kinds ...Novelty) func(Scenario) bool {
	return func(s Scenario) bool { return s.Outcome == judge.Failed && s.News.Is(kinds...) }
}

// leading are the scenarios that a reader should see first.
func (r *Report) leading() []Scenario {
	if r.HasEarlier() {
		return r.byUrgency(marked(New, NotJudged))
	}
	return r.byUrgency(Scenario.Unexpected)
}

// NewsHeadline is what changed since the earlier runs, such as `1 new failure: false success`. It is "" without any.
func (r *Report) NewsHeadline() string {
	if !r.HasEarlier() {
		return ""
	}
	fresh, unjudged := r.byUrgency(marked(New)), len(r.byUrgency(marked(NotJudged)))
	switch {
	case len(fresh) > 0:
		harms := Defects{Total: len(fresh), ByHarm: map[judge.Harm]int{}}
		for _, s := range fresh {
			harms.ByHarm[s.HarmDone()]++
		}
		if len(fresh) == 1 {
			return "1 new failure: " + strings.TrimPrefix(harms.Harms(), "1 ")
		}
		return fmt.Sprintf("%d new failures: %s", len(fresh), harms.Harms())
	case unjudged > 0:
		return fmt.Sprintf("%s that passed before %s not judged", english.Plural(unjudged, "scenario", ""), english.PluralWord(unjudged, "was", "were"))
	case r.Aborted != "":
		return "No new failure, but the run ended early"
	}
	return "No new failure"
}

// newsBesides counts the rest, and says what the run was held against.
func (r *Report) newsBesides() string {
	if r.Earlier == nil {
		return ""
	} else if r.Earlier.Runs == 0 {
		return "No earlier run is of this engine, type of cluster, scenarios and strictness, so nothing is marked as new."
	}
	var counts []string
	tell := func(count int, text string) {
		if count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, text))
		}
	}
	if r.Count(marked(New)) > 0 {
		tell(len(r.byUrgency(marked(NotJudged))), "not judged")
	}
	for _, kind := range []Novelty{Old, Flaky} {
		count := r.Count(failedAs(kind))
		tell(count, string(kind)+" "+english.PluralWord(count, "failure", ""))
	}
	tell(r.Count(marked(Fixed)), "fixed")
	against := fmt.Sprintf("Held against %s, up to %s.", english.Plural(r.Earlier.Runs, "earlier run", ""), r.Earlier.Last)
	if len(counts) == 0 {
		return against
	} else if len(r.leading()) > 0 {
		counts[0] = "Besides: " + counts[0]
	}
	return strings.Join(counts, ", ") + ". " + against
}

// Trouble is a failure's harm and what went wrong, or why there is no verdict.
func (s Scenario) Trouble() string {
	label := cmp.Or(string(s.HarmDone()), string(s.Outcome))
	if s.News.Is(NotJudged) {
		label = string(NotJudged)
	}
	if gist := s.Gist(); gist != "" {
		label += ": " + gist
	}
	return capitalised(label)
}
