package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// state is what is known of a defect in one release.
type state struct {
	// Sign is the outcome whose sign and colour it takes.
	Sign, Label, Meaning string
}

var (
	failed      = state{"failed", "Fails", "Measured: the published run failed."}
	lucky       = state{"inconclusive", "Lucky pass", "It passed, but is still listed as failing. A race can pass, so that is no fix."}
	stated      = state{"known", "Stated", "Not measured: it is listed as failing, and the run did not judge it."}
	passed      = state{"passed", "Passes", "Measured: the published run passed."}
	unsupported = state{"unsupported", "No feature", "The release lacks a feature that the workflow needs."}
	unknown     = state{"skipped", "Not run", "The run did not judge it, and it is not listed as failing."}
)

// cell is a defect in one release.
type cell struct {
	Defect  *defect
	Release *release
	State   state
	// Entry is nil if the run did not have the scenario, and known if the release is not listed as failing it.
	Entry *reports.Scenario
	known *reports.KnownFailure
}

func newCell(d *defect, r *release, features []string) *cell {
	c := &cell{Defect: d, Release: r, Entry: r.entries[d.ID]}
	var outcome judge.Outcome
	if c.Entry != nil {
		outcome, c.known = c.Entry.Outcome, c.Entry.KnownFailure
	}
	lacksFeature := false
	if t := r.target; t != nil {
		// The target may have learnt more since the run.
		if known := t.KnownFailure(d.ID); known != nil {
			c.known = &reports.KnownFailure{Reason: known.Reason, Issue: known.Issue}
		}
		lacksFeature = slices.ContainsFunc(features, func(feature string) bool { return !t.Claims(feature) })
	}
	switch {
	case outcome == judge.Failed:
		c.State = failed
	case outcome == judge.Passed && (c.Entry.PassedByLuck() || c.known.ExplainsPasses(len(c.Entry.PlaysThat(judge.Passed)))):
		c.State = lucky
	case outcome == judge.Passed:
		c.State = passed
	case outcome == judge.Unsupported, lacksFeature && c.Entry == nil:
		c.State = unsupported
	case c.known != nil:
		c.State = stated
	default:
		c.State = unknown
	}
	return c
}

// HasIt reports that the release has the defect, whether measured or stated.
func (c *cell) HasIt() bool { return c.State == failed || c.State == lucky || c.State == stated }

// base is the release that the ranges count, or nil.
func (c *cell) base() *semver.Version {
	return (&target.Target{Version: c.Release.Version(), BasedOn: c.Release.Engine.BasedOn}).Release()
}

// Headline says what goes wrong in this release, or returns "".
func (c *cell) Headline() string {
	// The reason of a known failure does not explain one with other symptoms.
	isAnother := c.State == failed && c.Entry.KnownFailure != nil && !c.Entry.Expected
	if c.known != nil && c.known.Reason != "" && !isAnother {
		return c.known.Reason
	}
	return c.Happened()
}

// Happened is what the run showed, if it failed.
func (c *cell) Happened() string {
	if c.State != failed {
		return ""
	}
	told := cmp.Or(c.Entry.WhatWentWrong(), "failed the scenario")
	first := fmt.Sprintf("%.1s", told)
	return strings.ToUpper(first) + strings.TrimSuffix(told[len(first):], ".") + "."
}

// Broke lists the findings that blame the engine.
func (c *cell) Broke() []judge.Finding {
	return slices.DeleteFunc(slices.Clone(c.Entry.Findings), func(f judge.Finding) bool { return !f.Blames() })
}

// IsOutdated reports a verdict on another version of the scenario than the page shows.
func (c *cell) IsOutdated() bool {
	d := c.Defect
	return c.Entry != nil && len(c.Entry.Plays) > 0 && d.Scenario != nil && !d.IsIncluded && c.Entry.Digest != format.Digest(d.Scenario.Source)
}

// Command plays the scenario as the release's run did. It is "" if no reader could.
func (c *cell) Command() string {
	d := c.Defect
	if _, err := archive.ReadBeside(c.Release.Saved, archive.ScenarioFile(d.ID)); d.Scenario == nil || d.IsIncluded && err != nil {
		return ""
	}
	return archive.CommandFor(c.Release.Report, d.ID, d.IsIncluded)
}
