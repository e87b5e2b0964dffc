package site

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/archive"
)

// defect is a scenario that a release of an engine fails, by a published run or by its target's word.
type defect struct {
	engine    *engine
	ID, Title string
	// Harm is the gravest that a run has measured, or "".
	Harm judge.Harm
	// Scenario is nil if its file is not at hand. IsIncluded says that it came with a report.
	Scenario   *scenario.Scenario
	IsIncluded bool
	Rules      []rules.Rule
	// Statements are the target's entries, and spans the releases that they come to.
	Statements []target.KnownFailure
	spans      []target.Span
	// Cells has one for each of the engine's releases.
	Cells  []*cell
	Recipe recipe
}

func (e *engine) findDefects(suite []*scenario.Scenario, list rules.List) {
	builtIn, ids := map[string]*scenario.Scenario{}, map[string]bool{}
	for _, s := range suite {
		builtIn[s.ID] = s
	}
	for _, r := range e.Releases {
		for _, entry := range r.Scenarios {
			ids[entry.ID] = ids[entry.ID] || entry.Outcome == judge.Failed || entry.KnownFailure != nil
		}
	}
	if e.target != nil {
		for _, known := range e.target.KnownFailures {
			// Of a scenario that is neither built in nor in a report, nothing could be shown.
			ids[known.Scenario] = ids[known.Scenario] || builtIn[known.Scenario] != nil
		}
	}
	maps.DeleteFunc(ids, func(_ string, isSuspect bool) bool { return !isSuspect })
	for _, id := range slices.Sorted(maps.Keys(ids)) {
		d := e.newDefect(id, builtIn[id], list)
		// A derived engine does not have the defects of those releases of its base that it never shipped.
		if slices.ContainsFunc(d.Cells, (*cell).HasIt) || len(d.spans) > 0 && !e.IsDerived() {
			e.Defects = append(e.Defects, d)
		}
	}
	slices.SortStableFunc(e.Defects, func(a, b *defect) int { return a.Harm.Rank() - b.Harm.Rank() })
	for _, d := range e.Defects {
		for _, c := range d.Cells {
			if c.HasIt() {
				c.Release.Cells = append(c.Release.Cells, c)
			}
		}
	}
}

func (e *engine) newDefect(id string, builtIn *scenario.Scenario, list rules.List) *defect {
	d := &defect{engine: e, ID: id, Scenario: builtIn}
	var cited, features []string
	for _, r := range e.Releases {
		if entry := r.entries[id]; entry != nil {
			d.Title, cited, features = entry.Title, entry.Rules, entry.Features
			d.takeOwnScenario(r, *entry)
		}
	}
	if s := d.Scenario; s != nil {
		d.Title, cited, features = s.Title, s.Rules, s.Features
	}
	d.Rules = slices.DeleteFunc(list.All(), func(rule rules.Rule) bool { return !slices.Contains(cited, rule.ID) })
	if t := e.target; t != nil {
		d.spans = t.Affected(id)
		for _, known := range t.KnownFailures {
			if known.Scenario == id && !known.Fixed && len(d.spans) > 0 {
				d.Statements = append(d.Statements, known)
			}
		}
	}
	for _, r := range e.Releases {
		c := newCell(d, r, features)
		if d.Cells = append(d.Cells, c); c.State == failed && c.Entry.HarmDone().Rank() < d.Harm.Rank() {
			d.Harm = c.Entry.HarmDone()
		}
	}
	if d.Scenario != nil {
		d.Recipe = newRecipe(d.Scenario, path.Base(d.path()), e.target)
	}
	return d
}

// takeOwnScenario prefers the file that came with a report. A built-in scenario of the same id may be quite another.
func (d *defect) takeOwnScenario(r *release, entry reports.Scenario) {
	if archive.IsBuiltIn(r.Report, entry) || d.Scenario != nil && entry.Digest == format.Digest(d.Scenario.Source) {
		return
	}
	name := archive.ScenarioFile(d.ID)
	text, _ := archive.ReadBeside(r.Saved, name) // What is missing does not parse.
	if own, err := scenario.Parse(d.ID, name, text); err == nil {
		d.Scenario, d.IsIncluded = own, true
	} else if entry.Outcome == judge.Failed && !d.IsIncluded {
		d.Scenario = nil
	}
}

var plainPath = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,99}(/[a-z0-9][a-z0-9_-]{0,99}){0,8}$`)

var notInPath = regexp.MustCompile(`[^a-z0-9]+`)

// path has no extension. An id that some file system or server could change, or take for another, gets a digest.
func (d *defect) path() string {
	name := d.ID
	if !plainPath.MatchString(name) {
		name = fmt.Sprintf("%.60s-%s", strings.Trim(notInPath.ReplaceAllString(strings.ToLower(name), "-"), "-"), format.ShortDigest(format.Digest([]byte(name))))
	}
	return path.Join(d.engine.Folder, defectsDir, strings.TrimPrefix(name, "-"))
}

func (d *defect) Page() string { return d.path() + ".html" }

// Beside is the path in the site of one of the recipe's files.
func (d *defect) Beside(name string) string { return path.Join(path.Dir(d.path()), name) }

// Shown is the newest release whose run showed the defect, or nil.
func (d *defect) Shown() *cell { return d.newest(func(c *cell) bool { return c.State == failed }) }

// Sample is the release on which to reproduce it.
func (d *defect) Sample() *cell {
	return cmp.Or(d.Shown(), d.newest((*cell).HasIt), d.Cells[len(d.Cells)-1])
}

func (d *defect) newest(wanted func(*cell) bool) *cell {
	for _, c := range slices.Backward(d.Cells) {
		if wanted(c) {
			return c
		}
	}
	return nil
}

// Headline says what goes wrong.
func (d *defect) Headline() string {
	told := d.Sample().Headline()
	for _, known := range slices.Backward(d.Statements) {
		told = cmp.Or(told, known.Reason)
	}
	return cmp.Or(told, "It fails the scenario "+d.ID+".")
}

// HasOtherReasons reports that the target says more of it than the headline does.
func (d *defect) HasOtherReasons() bool {
	return slices.ContainsFunc(d.Statements, func(known target.KnownFailure) bool { return known.Reason != "" && known.Reason != d.Headline() })
}

// Issues are the reports of this very defect.
func (d *defect) Issues() []string {
	var issues []string
	for _, known := range d.Statements {
		issues = append(issues, known.Issue)
	}
	for _, c := range d.Cells {
		if c.known != nil {
			issues = append(issues, c.known.Issue)
		}
	}
	slices.Sort(issues)
	return slices.DeleteFunc(slices.Compact(issues), func(issue string) bool { return issue == "" })
}

// Related are the other reports that its scenario cites.
func (d *defect) Related() []string {
	if d.Scenario == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.Scenario.Upstream), func(issue string) bool { return slices.Contains(d.Issues(), issue) })
}

// IsExplored reports a defect that the explorer found.
func (d *defect) IsExplored() bool {
	return d.Scenario != nil && slices.Contains(d.Scenario.Labels, "explored")
}

// Ranges tells each span of releases in words.
func (d *defect) Ranges() (told []string) {
	for _, span := range d.spans {
		switch from, until := d.engine.spell(span.From), d.engine.spell(span.Until); {
		case from == "" && until == "":
			told = append(told, "every release")
		case until == "":
			told = append(told, from+" and later")
		case from == "":
			told = append(told, "before "+until)
		default:
			told = append(told, "from "+from+", and before "+until)
		}
	}
	return told
}
