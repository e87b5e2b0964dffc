// Package trend follows scenarios through stored runs. It marks what is new in a run, and draws the page of their history.
package trend

import (
	"cmp"
	"slices"
	"time"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports"
)

// Run is as much of a report as a trend needs, so that years of them fit in memory.
type Run struct {
	// Report has no scenarios.
	*reports.Report
	File   string
	points []point
}

// point is a scenario in one run.
type point struct {
	run       *Run
	id, title string
	outcome   judge.Outcome
	// passes and fails count plays.
	passes, fails int
	seconds       float64
	known         *reports.KnownFailure
	// trouble is the scenario's entry, less its longest texts, unless it passed.
	trouble *reports.Scenario
	// column is the run's place in a series.
	column int
}

// RunOf sums up a report.
func RunOf(saved reports.Saved) *Run {
	head := *saved.Report
	head.Scenarios, head.Files, head.Earlier, head.Crashes = nil, nil, nil, nil
	run := &Run{Report: &head, File: saved.File, points: make([]point, len(saved.Scenarios))}
	for i, s := range saved.Scenarios {
		run.points[i] = run.pointOf(s)
	}
	return run
}

func (r *Run) pointOf(s reports.Scenario) point {
	p := point{run: r, id: s.ID, title: s.Title, outcome: s.Outcome, seconds: s.DurationSeconds}
	for _, play := range s.Plays {
		switch {
		case play.RestartAfter > 0: // A sweep's plays differ on purpose, so they are no repeats.
		case play.Outcome == judge.Passed && !r.Settings.Sweep:
			p.passes++
		case play.Outcome == judge.Failed:
			p.fails++
		}
	}
	if p.passed() {
		p.passes = max(p.passes, 1)
	} else {
		p.fails = max(p.fails, 1)
		p.trouble = &reports.Scenario{
			Outcome: s.Outcome, Expected: s.Expected, Harm: s.Harm, Digest: s.Digest, Reason: s.Reason, Findings: s.Findings, Tree: s.Tree,
		}
	}
	if s.KnownFailure != nil {
		p.known = &reports.KnownFailure{Reason: s.KnownFailure.Reason}
	}
	return p
}

func (p point) passed() bool   { return p.outcome == judge.Passed }
func (p point) failed() bool   { return p.outcome == judge.Failed }
func (p point) judged() bool   { return p.passed() || p.failed() }
func (p point) mixed() bool    { return p.failed() && p.passes > 0 }
func (p point) expected() bool { return p.failed() && p.trouble.Expected }

func (r *Run) duration() time.Duration {
	return time.Duration(r.DurationSeconds * float64(time.Second))
}

// series is runs of one kind, the oldest first.
type series []*Run

// leadingTo picks the runs that tell whether an outcome of this one is new. They must be in order of time, and none may be later.
func leadingTo(last *reports.Report, runs []*Run) (kin series) {
	var lineBegan, versionBegan bool
	for _, run := range runs {
		if !sameKind(run.Report, last) {
			continue
		}
		// Once a version has been run, the runs of others beside it are no part of its past. Their defects would seem to come and go.
		sameVersion := run.Engine.Version == last.Engine.Version
		// A report from before there were lines names none.
		sameLine := run.Line == last.Line || run.Line == "" && sameVersion
		if sameLine && sameVersion || !versionBegan && (sameLine || !lineBegan) {
			kin = append(kin, run)
		} else if reports.CompareReleases(run.Report, last) > 0 {
			// A later release that goes on being run only happened to start first.
			kin = slices.DeleteFunc(kin, func(other *Run) bool { return other.Engine.Version == run.Engine.Version })
		}
		lineBegan, versionBegan = lineBegan || sameLine, versionBegan || sameLine && sameVersion
	}
	return kin
}

func sameKind(a, b *reports.Report) bool {
	return a.Engine.Name == b.Engine.Name && a.Cluster.Type == b.Cluster.Type && a.Settings.Strict == b.Settings.Strict && a.Settings.Sweep == b.Settings.Sweep &&
		(a.SameFixtures(b) || a.FixturesDigest == b.FixturesDigest)
}

func byStart(a, b *Run) int {
	return cmp.Or(a.StartedAt.Compare(b.StartedAt), cmp.Compare(a.File, b.File))
}

// tracks follows each scenario, by its id.
func (s series) tracks() map[string]track {
	tracks := map[string]track{}
	for column, run := range s {
		for _, p := range run.points {
			p.column = column
			tracks[p.id] = append(tracks[p.id], p)
		}
	}
	return tracks
}

// Past is what came before one run.
type Past struct {
	run    *Run
	series series
	tracks map[string]track
}

// Before picks the past of a run, whose report need not have its scenarios yet.
func Before(report *reports.Report, runs []*Run) *Past {
	earlier := slices.DeleteFunc(slices.SortedFunc(slices.Values(runs), byStart), func(run *Run) bool { return !run.StartedAt.Before(report.StartedAt) })
	kin := leadingTo(report, earlier)
	return &Past{&Run{Report: report}, kin, kin.tracks()}
}

// Against takes one run for the past of another, whatever the two are. Those of the others that came before the first count too.
func Against(old, current *reports.Report, others []*Run) *Past {
	kin := append(Before(old, others).series, RunOf(reports.Saved{Report: old}))
	return &Past{&Run{Report: current}, kin, kin.tracks()}
}

// Runs is how many earlier runs count.
func (p *Past) Runs() int { return len(p.series) }

// NewsOf is what the past tells of a scenario in the run. It is nil for one that passes as before, or if there is no past.
func (p *Past) NewsOf(s reports.Scenario) *reports.News {
	if len(p.series) == 0 {
		return nil
	}
	return append(slices.Clip(p.tracks[s.ID]), p.run.pointOf(s)).news()
}

// Mark puts the news into the run's report.
func (p *Past) Mark() {
	report, present := p.run.Report, map[string]bool{}
	report.Earlier = &reports.Earlier{Runs: len(p.series)}
	for i, s := range report.Scenarios {
		report.Scenarios[i].News, present[s.ID] = p.NewsOf(s), true
	}
	if len(p.series) > 0 {
		report.Earlier.Last = p.series[len(p.series)-1].Moment()
	}
	// What a shard lacks is in another.
	if report.Settings.Shard != "" {
		return
	}
	reason := "the run has no such scenario"
	if settings := report.Settings; settings.LabelFilter+settings.Focus+settings.GinkgoFilter != "" {
		reason = "the run's filters left it out, or there is no such scenario"
	}
	for id, t := range p.tracks {
		missing := reports.Scenario{ID: id, Title: t.last().title, Outcome: judge.Skipped, Reason: reason}
		if present[id] || len(p.series)-t.last().column > newsLasts {
			continue
		}
		if missing.News = p.NewsOf(missing); missing.News != nil {
			report.Earlier.Missing = append(report.Earlier.Missing, missing)
		}
	}
	slices.SortFunc(report.Earlier.Missing, func(a, b reports.Scenario) int { return cmp.Compare(a.ID, b.ID) })
}
