package trend

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario/tree"
	"github.com/wfconform/wfconform/reports"
)

const (
	// remembered is how many verdicts tell whether a failure was seen before, and whether it is flaky.
	remembered = 100
	// brief is the longest stretch of runs that counts as a flicker between two stretches of the other verdict.
	brief = 2
	// newsLasts is for how many runs it is news that a scenario has no verdict, so that a week's absence misses nothing.
	newsLasts = 7
	// recentShown is how many outcomes a report keeps.
	recentShown = 20
)

// track is a scenario in the runs that had it, the oldest first.
type track []point

func (t track) last() point { return t[len(t)-1] }

func (t track) where(wanted func(point) bool) track {
	return slices.DeleteFunc(slices.Clone(t), func(p point) bool { return !wanted(p) })
}

func (t track) tail(most int) track { return t[max(len(t)-most, 0):] }

// stretches cuts the track wherever two neighbours differ.
func (t track) stretches(same func(a, b point) bool) (all []track) {
	start := 0
	for i := 1; i <= len(t); i++ {
		if i == len(t) || !same(t[i-1], t[i]) {
			all, start = append(all, t[start:i]), i
		}
	}
	return all
}

func sameOutcome(a, b point) bool { return a.outcome == b.outcome }

// streak is the end of the track, for as long as the outcome stays.
func (t track) streak() track {
	start := len(t)
	for start > 0 && sameOutcome(t[start-1], t.last()) {
		start--
	}
	return t[start:]
}

// plays counts those that passed and those that failed, of a track of verdicts.
func (t track) plays() (passes, fails int) {
	for _, p := range t {
		passes, fails = passes+p.passes, fails+p.fails
	}
	return passes, fails
}

// news is what the rest of the track tells of its last point, or nil.
func (t track) news() *reports.News {
	var kind reports.Novelty
	var grounds string
	switch now, verdicts := t.last(), t.where(point.judged); {
	case now.failed():
		kind, grounds = verdicts.ofFailure()
	case now.passed():
		kind, grounds = verdicts.ofPass()
	case slices.ContainsFunc(t.tail(newsLasts+1), point.judged) && verdicts.last().passed():
		kind, grounds = reports.NotJudged, fmt.Sprintf("It last passed on %s.", verdicts.last().run.Moment())
	}
	if kind == "" {
		return nil
	}
	news := &reports.News{Kind: kind, Grounds: grounds}
	for _, p := range t.tail(recentShown) {
		news.Recent += fmt.Sprintf("%.1s", p.outcome)
	}
	return news
}

// ofFailure explains the failure at the end of a track of verdicts.
func (t track) ofFailure() (reports.Novelty, string) {
	now, before, recent := t.last(), t[:len(t)-1], t.tail(remembered)
	failures, streak := recent[:len(recent)-1].where(point.failed), t.streak()
	// A race that the target lists from this version on is still a regression.
	cameWithVersion := len(before) > 0 && before.last().passed() && before.last().known == nil && !sameVersion(before.last(), now)
	switch {
	case len(failures) > 0 && !now.isLike(failures):
		return reports.New, fmt.Sprintf("It failed on %s too, but in another way: %s.", failures.last().run.Moment(), failures.last().trouble.WhatWentWrong())
	case now.expected() && now.known.IsRace() && !cameWithVersion:
		return reports.Flaky, "The target lists it as a race. " + recent.tally()
	case now.expected() && before.endsInLuck():
		return reports.Flaky, "The target listed it even when it passed, so that pass was luck. " + recent.tally()
	case len(before) == 0 && now.expected():
		return reports.Old, "The target lists it, and no earlier run judged it."
	case len(before) == 0:
		return reports.New, "No earlier run judged it."
	}
	isSteady := len(streak) >= reports.SteadyPlays && !slices.ContainsFunc(streak.tail(reports.SteadyPlays), point.mixed)
	switch isUnsteady := len(failures) > 0 && recent.isUnsteady(); {
	case isUnsteady && !isSteady:
		return reports.Flaky, recent.tally()
	case isUnsteady && recent[:len(recent)-1].longestFailure() < reports.SteadyPlays:
		return reports.New, fmt.Sprintf("It was flaky, but has now failed %d runs in a row, since %s.", len(streak), streak[0].run.Moment())
	case len(streak) > 1:
		return reports.Old, fmt.Sprintf("It has failed since %s.", streak[0].run.Moment())
	case len(before.streak()) == 1:
		return reports.New, fmt.Sprintf("It passed the time before, on %s.", before.last().run.Moment())
	}
	return reports.New, fmt.Sprintf("It passed the %d times before, last on %s.", len(before.streak()), before.last().run.Moment())
}

// ofPass explains the pass at the end of a track of verdicts. It gives "" for one that is no news.
func (t track) ofPass() (reports.Novelty, string) {
	before, untilFailure := t[:len(t)-1], t[:len(t)-len(t.streak())]
	switch {
	case t.endsInLuck() && t.last().known.IsRace():
		return reports.Flaky, "The target lists it as a race. " + t.tail(remembered).tally()
	case t.endsInLuck():
		return reports.Flaky, fmt.Sprintf("The target still lists it, so it counts as fixed once %d plays in a row have passed.", reports.SteadyPlays)
	case len(untilFailure) == 0 || before.last().passed() && !before.endsInLuck():
		return "", ""
	case t.last().known == nil && before.last().known != nil:
		// The target has dropped its entry, or this version is outside it.
	case before.tail(remembered).isUnsteady():
		return reports.Flaky, t.tail(remembered).tally()
	}
	return reports.Fixed, fmt.Sprintf("It last failed on %s.", untilFailure.last().run.Moment())
}

// endsInLuck reports passes that are too few to refute the target's known failure.
func (t track) endsInLuck() bool {
	if len(t) == 0 || !t.last().passed() {
		return false
	}
	passes, _ := t.streak().plays()
	return t.last().known.ExplainsPasses(passes)
}

// isUnsteady reports verdicts that chance must have had a hand in. One flicker may be a fault and its fix, if the version changed with each.
func (t track) isUnsteady() bool {
	stretches, flickers := t.stretches(sameOutcome), 0
	for i := 1; i+1 < len(stretches); i++ {
		if this := stretches[i]; len(this) <= brief {
			if flickers++; flickers > 1 || sameVersion(stretches[i-1].last(), this[0]) || sameVersion(this.last(), stretches[i+1][0]) {
				return true
			}
		}
	}
	return slices.ContainsFunc(t, point.mixed)
}

func (t track) longestFailure() (runs int) {
	for _, stretch := range t.stretches(sameOutcome) {
		if stretch[0].failed() {
			runs = max(runs, len(stretch))
		}
	}
	return runs
}

func sameVersion(a, b point) bool { return a.run.Engine.Version == b.run.Engine.Version }

func (t track) tally() string {
	passes, fails := t.plays()
	return fmt.Sprintf("It failed %d of %s.", fails, english.Plural(passes+fails, "play", ""))
}

// isLike reports a failure that does no more harm than earlier ones, and has no symptom that they lacked.
// Otherwise a false success could hide behind a slight fault of the same scenario.
func (p point) isLike(failures track) bool {
	harm := p.trouble.HarmDone()
	if !slices.ContainsFunc(failures, func(other point) bool {
		earlier := other.trouble.HarmDone()
		return earlier.Rank() <= harm.Rank() || earlier == "" && (harm != judge.FalseSuccess || other.endedAsSucceeded())
	}) {
		return false
	}
	// Another file, or a release that rated no harm, words the same fault otherwise.
	worded := failures.where(func(other point) bool { return other.trouble.Digest == p.trouble.Digest && other.trouble.Harm != "" })
	if p.expected() || len(worded) == 0 {
		return true
	}
	unseen := p.symptoms()
	for i := len(worded) - 1; i >= 0 && len(unseen) > 0; i-- {
		seen := worded[i].symptoms()
		unseen = slices.DeleteFunc(unseen, func(symptom string) bool { return slices.Contains(seen, symptom) })
	}
	return len(unseen) == 0
}

// endedAsSucceeded tells of a failure that was not rated whether it may have been a false success.
func (p point) endedAsSucceeded() bool {
	lines, _ := tree.Parse(p.trouble.Tree) // One that cannot be read has no root.
	return len(lines) > 0 && slices.Contains(lines[0].Phases, string(history.Succeeded))
}

func (p point) symptoms() []string { return judge.Verdict{Findings: p.trouble.Findings}.Symptoms() }
