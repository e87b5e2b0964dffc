package archive

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/trend"
)

// A pass got slower if it took both this many times as long, and this many seconds more.
const slowerByFactor, slowerBySeconds = 1.5, 3

// Comparison is what changed between two runs.
type Comparison struct {
	Old string `json:"old"`
	New string `json:"new"`
	// NewestFirst reports that the old run is the newer, so that fixes show as regressions.
	NewestFirst bool `json:"newestFirst,omitempty"`
	// Notes say how the runs differ other than by their engine, or why one is in doubt.
	Notes []string `json:"notes"`
	// NewlyFailing and Unsupported are the regressions.
	NewlyFailing []Change `json:"newlyFailing"`
	Unsupported  []Change `json:"noLongerSupported"`
	Undecided    []Change `json:"noLongerDecided"`
	Fixed        []Change `json:"fixed"`
	// Unsteady holds the changes that are chance: those of a known race, or of a scenario that is flaky.
	Unsteady []Change `json:"unsteady"`
	// Other holds the remaining changes of outcome, such as a skipped scenario that now passes.
	Other   []Change `json:"otherwiseChanged"`
	Added   []Change `json:"added"`
	Removed []Change `json:"removed"`
	Slower  []Change `json:"slower"`
	// Unchanged counts the scenarios with the same outcome in both, and StillFailing the failures among them.
	Unchanged    int `json:"unchanged"`
	StillFailing int `json:"stillFailing"`
	// NoAnswer says why the lack of a regression proves nothing.
	NoAnswer string `json:"noAnswer,omitempty"`
}

// Change is one scenario in two runs. Old or New is "" where it is absent.
type Change struct {
	ID     string `json:"id"`
	Old    string `json:"old"`
	New    string `json:"new"`
	Detail string `json:"detail,omitempty"`
}

// Compare lists what changed from one run to a later one. Any runs before those two tell which scenarios are flaky.
func Compare(old, current *reports.Report, others ...*trend.Run) *Comparison {
	c := &Comparison{Old: datedHeading(old), New: datedHeading(current), Notes: comparisonNotes(old, current)}
	c.checkOrder(old, current)
	past := trend.Against(old, current, others)
	for _, section := range c.sections() {
		*section.changes = []Change{}
	}
	decidedInBoth := 0
	for _, now := range current.Scenarios {
		if before, isKept := find(old, now.ID); isKept {
			c.follow(before, now, past.NewsOf(now))
			if decided(before) && decided(now) {
				decidedInBoth++
			}
			continue
		}
		change := Change{ID: now.ID, New: now.State(), Detail: now.Gist()}
		if c.Added = append(c.Added, change); now.Unexpected() {
			c.NewlyFailing = append(c.NewlyFailing, change)
		}
	}
	for _, before := range old.Scenarios {
		if _, isKept := find(current, before.ID); !isKept {
			c.Removed = append(c.Removed, Change{ID: before.ID, Old: before.State()})
		}
	}
	switch {
	case current.Aborted != "":
		c.NoAnswer = "the new run ended early"
	case decidedInBoth == 0:
		c.NoAnswer = "no scenario passed or failed in both runs"
	case slices.ContainsFunc(current.Scenarios, func(s reports.Scenario) bool { return s.Outcome == judge.Inconclusive }):
		c.NoAnswer = "the new run has inconclusive scenarios"
	}
	return c
}

// checkOrder goes by the releases where there are two, since an old one may well be tried after a new one.
func (c *Comparison) checkOrder(old, current *reports.Report) {
	const swap = ", so a fix shows as a regression, and a regression as a fix. Give the older run first"
	note := ""
	switch order, startedLater := reports.CompareReleases(old, current), old.StartedAt.After(current.StartedAt); {
	case order > 0:
		c.NewestFirst, note = true, fmt.Sprintf("the runs are given newest first: %s is a later release than %s%s", old.Engine.Version, current.Engine.Version, swap)
	case order == 0 && startedLater:
		c.NewestFirst, note = true, "the runs are given newest first: the first started after the second"+swap
	case startedLater:
		note = "the first run started after the second, but its engine is the older release"
	default:
		return
	}
	c.Notes = slices.Insert(c.Notes, 0, note)
}

// follow files a scenario that is in both runs.
func (c *Comparison) follow(before, now reports.Scenario, news *reports.News) {
	list := &c.Other
	switch {
	case decided(before) && before.Outcome != now.Outcome && news.Is(reports.Flaky):
		list = &c.Unsteady
	case now.Unexpected() && (!before.Unexpected() || news.Is(reports.New)), now.Outcome == judge.Failed && before.Outcome == judge.Passed:
		list = &c.NewlyFailing
	case before.Outcome == now.Outcome && before.Expected == now.Expected:
		c.keep(before, now)
		return
	case before.Outcome == judge.Passed && now.Outcome == judge.Unsupported:
		list = &c.Unsupported
	case decided(before) && !decided(now):
		list = &c.Undecided
	case before.Outcome == judge.Failed && now.Outcome == judge.Passed:
		list = &c.Fixed
	}
	change := Change{ID: now.ID, Old: before.State(), New: now.State(), Detail: now.Gist()}
	switch {
	case list == &c.Fixed:
		change.Detail = now.Title
	case list == &c.Unsteady:
		change.Detail = news.Grounds
	case before.Unexpected() && now.Unexpected():
		change.Detail += ". " + news.Grounds
	}
	if before.Digest != now.Digest {
		change.Detail = "(the scenario was edited) " + change.Detail
	}
	*list = append(*list, change)
}

// keep counts a scenario whose outcome stands. Its times compare only if it was the same scenario, played the same way.
func (c *Comparison) keep(before, now reports.Scenario) {
	if c.Unchanged++; now.Outcome == judge.Failed {
		c.StillFailing++
	}
	first, second := typicalPass(before), typicalPass(now)
	alike := before.Digest == now.Digest && first.Scale == second.Scale && first.Alone == second.Alone
	was, is := first.DurationSeconds, second.DurationSeconds
	if now.Outcome == judge.Passed && alike && is >= was*slowerByFactor && is >= was+slowerBySeconds {
		c.Slower = append(c.Slower, Change{ID: now.ID, Old: fmt.Sprintf("%.1fs", was), New: fmt.Sprintf("%.1fs", is)})
	}
}

// typicalPass is the play of median length among those that passed.
func typicalPass(s reports.Scenario) reports.Play {
	plays := s.PlaysThat(judge.Passed)
	if len(plays) == 0 {
		return reports.Play{DurationSeconds: s.DurationSeconds}
	}
	slices.SortFunc(plays, func(a, b reports.Play) int { return cmp.Compare(a.DurationSeconds, b.DurationSeconds) })
	return plays[(len(plays)-1)/2]
}

func decided(s reports.Scenario) bool { return s.Outcome == judge.Passed || s.Outcome == judge.Failed }

func find(r *reports.Report, id string) (reports.Scenario, bool) {
	if i := slices.IndexFunc(r.Scenarios, func(s reports.Scenario) bool { return s.ID == id }); i >= 0 {
		return r.Scenarios[i], true
	}
	return reports.Scenario{}, false
}

func comparisonNotes(old, current *reports.Report) []string {
	notes := []string{}
	for _, difference := range differences(conditions(old), conditions(current)) {
		notes = append(notes, "the runs differ in "+difference)
	}
	for i, r := range []*reports.Report{old, current} {
		for _, doubt := range []string{r.Altered, r.Aborted} {
			if doubt != "" {
				notes = append(notes, fmt.Sprintf("of the %s run: %s", []string{"old", "new"}[i], doubt))
			}
		}
	}
	return notes
}

// Regressions is the number of scenarios that newly fail, or whose feature was given up.
func (c *Comparison) Regressions() int { return len(c.NewlyFailing) + len(c.Unsupported) }

// ExitStatus is 1 with a regression, else 2 if there is no answer, else 0.
func (c *Comparison) ExitStatus() int {
	switch {
	case c.Regressions() > 0:
		return 1
	case c.NoAnswer != "":
		return 2
	}
	return 0
}
