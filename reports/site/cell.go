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
	lucky       = state{"inconclusive", "Lucky pass", "The run passed, but the target still lists the failure. A race can pass, so that is no fix."}
	stated      = state{"known", "Stated", "Not measured: the target lists the failure, and the run did not judge the scenario."}
	passed      = state{"passed", "Passes", "Measured: the published run passed."}
	unsupported = state{"unsupported", "No feature", "The release does not claim a feature that the scenario needs."}
	unknown     = state{"skipped", "Not run", "The run did not judge the scenario, and the target lists no failure."}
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

// fix is what ends a defect: the releases that the ranges name, and a published one that passed.
type fix struct {
	Stated []string
	// IsOfBase says that Stated counts the releases of the engine's base.
	IsOfBase bool
	Passes   *release
}

func (f fix) String() string {
	var parts []string
	if stated := strings.Join(f.Stated, ", "); stated != "" && f.IsOfBase {
		parts = append(parts, stated+" of its base (stated)")
	} else if stated != "" && (f.Passes == nil || stated != f.Passes.Version()) {
		parts = append(parts, stated+" (stated)")
	}
	if f.Passes != nil {
		parts = append(parts, f.Passes.Version()+" passes")
	}
	return cmp.Or(strings.Join(parts, "; "), "No fix known")
}

// IsKnown reports that some release is known or stated to be free of the defect.
func (f fix) IsKnown() bool { return len(f.Stated) > 0 || f.Passes != nil }

// Fix is what ends the defect for this release.
func (c *cell) Fix() fix {
	d := c.Defect
	found := fix{IsOfBase: d.engine.IsDerived()}
	for _, span := range d.spans {
		if base := c.base(); base != nil && span.Holds(base) && d.fixOf(span) != "" {
			found.Stated = []string{d.fixOf(span)}
		}
	}
	later := d.Cells[slices.Index(d.Cells, c)+1:]
	if i := slices.IndexFunc(later, func(other *cell) bool { return other.State == passed }); i >= 0 {
		found.Passes = later[i].Release
	}
	return found
}
