package trend

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
)

// The states of a scenario, in the order of the page.
const (
	newlyFailing = "Newly failing"
	notJudged    = "No longer judged"
	failing      = "Failing"
	flaky        = "Flaky"
	failingKnown = "Failing as expected"
	fixed        = "Fixed"
	neverFailed  = "Never failed"
	dormant      = "Not judged lately"
)

// mostChanges keeps the row of a flaky scenario short.
const mostChanges = 12

// split sorts runs into series, with that of the newest run first.
func split(runs []*Run) (all []series) {
	for runs = slices.Clone(runs); len(runs) > 0; {
		kin := leadingTo(runs[len(runs)-1].Report, runs)
		runs = slices.DeleteFunc(runs, func(run *Run) bool { return slices.Contains(kin, run) })
		// Releases that were tried once each make a history in their own order, whichever was tried first.
		byRelease := slices.SortedStableFunc(slices.Values(kin), func(a, b *Run) int { return reports.CompareReleases(a.Report, b.Report) })
		isLadder := true
		for i := 1; i < len(byRelease); i++ {
			isLadder = isLadder && reports.CompareReleases(byRelease[i-1].Report, byRelease[i].Report) < 0
		}
		if isLadder {
			kin = byRelease
		}
		all = append(all, kin)
	}
	return all
}

func (s series) title() string {
	last := s[len(s)-1]
	title := last.Heading()
	if slices.ContainsFunc(s, func(run *Run) bool { return run.Engine.Version != last.Engine.Version }) {
		title = fmt.Sprintf("%s on the %s cluster, up to %s", last.Engine.Name, last.Cluster.Type, last.Engine.Version)
	}
	if last.Settings.Fixtures != "" {
		title += ", with the scenarios in " + last.Settings.Fixtures
	}
	if last.Settings.Strict {
		title += ", strict"
	}
	if last.Settings.Sweep {
		title += ", swept"
	}
	return title
}

func (p *page) boardOfRuns(s series) *board {
	b := &board{Title: s.title(), Groups: newGroups(newlyFailing, notJudged, failing, flaky, failingKnown, fixed, neverFailed, dormant)}
	p.plotRuns(b, s)
	tracks := s.tracks()
	for _, id := range slices.Sorted(maps.Keys(tracks)) {
		t := tracks[id]
		news := t.news()
		g := b.group(s.stateOf(t, news))
		g.Rows = append(g.Rows, b.rowOf(t, news))
	}
	for _, g := range b.Groups {
		slices.SortStableFunc(g.Rows, func(a, b *row) int { return cmp.Compare(a.order, b.order) })
	}
	failures := b.count(newlyFailing) + b.count(failing) + b.count(failingKnown)
	switch {
	case b.count(newlyFailing) > 0:
		b.Headline, b.Tone = english.Plural(b.count(newlyFailing), "new failure", ""), "failed"
	case b.count(notJudged) > 0:
		b.Headline, b.Tone = english.Plural(b.count(notJudged), "scenario", "")+" no longer judged", "inconclusive"
	case failures+b.count(flaky) > 0:
		b.Headline, b.Tone = "No new failure", "known"
	case b.count(fixed)+b.count(neverFailed) == 0:
		b.Headline, b.Tone = "Nothing was judged", "inconclusive"
	default:
		b.Headline, b.Tone = "Nothing fails", "passed"
	}
	if len(s) == 1 && failures > 0 {
		b.Headline = english.Plural(failures, "failure", "")
	}
	b.Figures = []figure{
		{strconv.Itoa(len(s)), english.PluralWord(len(s), "run", "") + " of " + english.Plural(len(tracks), "scenario", "")},
		{strconv.Itoa(failures), "failing"}, {strconv.Itoa(b.count(flaky)), "flaky"}, {strconv.Itoa(b.count(fixed)), "fixed"},
	}
	return b
}

// stateOf goes by the scenario's own last run, so that a filtered run at the end hides nothing.
func (s series) stateOf(t track, news *reports.News) string {
	verdicts, later := t.where(point.judged), s[t.last().column+1:]
	isGone := slices.ContainsFunc(later, func(run *Run) bool {
		return run.Settings.LabelFilter+run.Settings.Focus+run.Settings.GinkgoFilter+run.Settings.Shard == ""
	})
	switch {
	case len(verdicts) == 0, isGone && (len(later) > newsLasts || !verdicts.last().passed()):
		return dormant
	case isGone, news.Is(reports.NotJudged):
		return notJudged
	case !slices.ContainsFunc(t.tail(newsLasts+1), point.judged):
		return dormant
	case !t.last().judged():
		news = verdicts.news()
	}
	switch {
	case news.Is(reports.New) && len(s) > 1:
		return newlyFailing
	case news.Is(reports.Flaky), news == nil && verdicts.tail(remembered).isUnsteady():
		return flaky
	case verdicts.last().expected():
		return failingKnown
	case verdicts.last().failed():
		return failing
	case slices.ContainsFunc(verdicts, point.failed):
		return fixed
	}
	return neverFailed
}

func (p point) sign() string {
	if p.passed() {
		return string(judge.Passed)
	}
	return p.trouble.Sign()
}

func (b *board) rowOf(t track, news *reports.News) *row {
	verdicts, failures := t.where(point.judged), t.where(point.failed)
	r := &row{
		ID: t.last().id, Area: (&scenario.Scenario{ID: t.last().id}).Area(), Sign: t.last().sign(), Title: t.last().title, Durations: durations(verdicts),
		Told: fmt.Sprintf("Of %s, it passed %d and failed %d.", english.Plural(len(t), "run", ""), len(verdicts)-len(failures), len(failures)),
	}
	cells := make([]cell, len(t))
	for i, p := range t {
		cells[i] = cell{p.column, p.sign()}
	}
	r.Strip = strip(cells, len(b.Columns))
	if news != nil && len(b.Columns) > 1 {
		r.Grounds = news.Grounds
	}
	if len(failures) > 0 {
		last := failures.last().trouble
		r.First, r.Harm, r.order = new(failures[0].run.Moment()), string(last.HarmDone()), float64(last.HarmDone().Rank())
		if verdicts.last().failed() {
			r.Title, r.Should = last.Trouble(), t.last().title
		}
		if last.Expected && verdicts.last().failed() {
			r.Tags = []string{"known to the target"}
		}
	}
	if recent := verdicts.tail(remembered); news.Is(reports.Flaky) || recent.isUnsteady() {
		passes, fails := recent.plays()
		rate := float64(fails) / float64(passes+fails)
		r.FlakeRate, r.order = fmt.Sprintf("%.2g%% (%d of %d)", min(rate*100, 99), fails, passes+fails), r.order-rate/2
		if passes == 0 {
			r.FlakeRate = fmt.Sprintf("100%% (%d of %[1]d)", fails)
		}
	}
	r.Changes, r.Unlisted = b.changesOf(t)
	return r
}

// changesOf lists the last stretches of a track, the newest first.
func (b *board) changesOf(t track) (changes []change, unlisted int) {
	stretches := t.stretches(func(a, b point) bool {
		return sameOutcome(a, b) && (!a.failed() || a.trouble.Harm == b.trouble.Harm || a.trouble.Harm == "")
	})
	unlisted = max(len(stretches)-mostChanges, 0)
	for _, stretch := range slices.Backward(stretches[unlisted:]) {
		last := stretch.last()
		c := change{From: stretch[0].run.Moment(), To: last.run.Moment(), Runs: len(stretch), Sign: last.sign(), What: "Passed"}
		if !last.passed() {
			c.What = last.trouble.Trouble()
		}
		if link := b.Columns[last.column].Link; link != "" {
			c.Link = link + "#scenario/" + (&url.URL{Fragment: last.id}).EscapedFragment()
		}
		changes = append(changes, c)
	}
	return changes, unlisted
}

func (p *page) plotRuns(b *board, s series) {
	counts, took := map[string][]float64{}, make([]float64, len(s))
	for _, sign := range []string{"passed", "failed", "known", "inconclusive", "skipped", "unsupported"} {
		counts[sign] = make([]float64, len(s))
	}
	b.Heads = []string{"Passed", "Failed", "Failed as expected", "Inconclusive", "Took"}
	mostFailed := 0.0
	for i, run := range s {
		for _, p := range run.points {
			counts[p.sign()][i]++
		}
		took[i], mostFailed = run.DurationSeconds, max(mostFailed, counts["failed"][i]+counts["known"][i])
		cells := strings.Fields(fmt.Sprint(counts["passed"][i], counts["failed"][i], counts["known"][i], counts["inconclusive"][i]))
		b.Axis = append(b.Axis, run.Moment())
		b.Columns = append(b.Columns, column{run.Moment(), p.pageOf(run.File, reports.JSONFile, reports.HTMLFile), append(cells, length(took[i]))})
	}
	// The scale leaves out what was inconclusive, or one night that was cut short would flatten the year.
	most, longest := roundUp(mostFailed+1), roundUp(slices.Max(took))
	if longest >= 100 {
		longest = roundUp(slices.Max(took)/60) * 60
	}
	b.Plots = []plot{
		stack("Failures in each run", most, fmt.Sprint(most), layer{"known", "failed as expected", counts["known"]},
			layer{"failed", "failed", counts["failed"]}, layer{"inconclusive", "inconclusive", counts["inconclusive"]}),
		stack("Length of each run", longest, length(longest), layer{"amount", "", took}),
	}
}
