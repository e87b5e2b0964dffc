package site

import (
	"slices"

	"github.com/wfconform/wfconform/harness/judge"
)

// harmKind is a harm as a reader meets it.
type harmKind struct{ Key, Title, Meaning string }

func kindOf(harm judge.Harm) harmKind {
	kind, isRated := map[judge.Harm]harmKind{
		judge.FalseSuccess: {"false-success", "False success", "A workflow is Succeeded, and should not be."},
		judge.LostWork:     {"lost-work", "Lost work", "A workflow is deleted too soon, or ends without a step, a hook or a handler that it owed."},
		judge.RanTwice:     {"ran-twice", "Ran twice", "A step runs more often than it may."},
		judge.Hang:         {"hang", "Hang", "A workflow never ends, or the controller dies."},
		judge.WrongOutcome: {"wrong-outcome", "Wrong outcome", "A phase, a node, a value or an order is wrong."},
		judge.Late:         {"late", "Late", "The result is right, but something comes after its time, or a clean-up never comes."},
	}[harm]
	if !isRated {
		return harmKind{"unrated", "Not rated", "A harm is read from a run, and no published run has rated this. It may be of any kind."}
	}
	return kind
}

// row is a defect in a table, with a cell for each of the table's releases.
type row struct {
	*defect
	harm     judge.Harm
	Headline string
	Cells    []*cell
	Fix      fix
}

// group is the rows of one harm.
type group struct {
	harmKind
	Rows []row
}

// table is what a page lists: one release's defects, or all of the engine's.
type table struct {
	Releases []*release
	Groups   []group
	Legend   []state
}

// Table is that of the page's release, or else of its engine.
func (p page) Table() table {
	var rows []row
	t := table{Releases: p.Engine.Releases}
	if p.Release == nil {
		for _, d := range p.Engine.Defects {
			rows = append(rows, row{d, d.Harm, d.Headline(), d.Cells, d.Fix()})
		}
	} else {
		t.Releases = []*release{p.Release}
		for _, c := range p.Release.Cells {
			own := row{c.Defect, c.Defect.Harm, c.Headline(), []*cell{c}, c.Fix()}
			if c.State == failed {
				own.harm = c.Entry.HarmDone()
			}
			if own.Headline == "" {
				own.Headline = c.Defect.Headline()
			}
			rows = append(rows, own)
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return a.harm.Rank() - b.harm.Rank() })
	seen := map[state]bool{}
	for _, each := range rows {
		if kind := kindOf(each.harm); len(t.Groups) == 0 || t.Groups[len(t.Groups)-1].harmKind != kind {
			t.Groups = append(t.Groups, group{harmKind: kind})
		}
		last := &t.Groups[len(t.Groups)-1]
		last.Rows = append(last.Rows, each)
		for _, c := range each.Cells {
			seen[c.State] = true
		}
	}
	t.Legend = slices.DeleteFunc([]state{failed, passed, lucky, stated, unsupported, unknown}, func(s state) bool { return !seen[s] })
	return t
}

// Columns counts those of the defect, the releases and the fix.
func (t table) Columns() int { return len(t.Releases) + 2 }

// upgrade is what a later published release changes for the users of another.
type upgrade struct {
	Later *release
	// Fixes are the defects that it passes, and Clears those that only its target's ranges take away. Brings are those that it adds.
	Fixes, Clears, Brings []*defect
}

// Upgrades compares the page's release with each later one.
func (p page) Upgrades() (upgrades []upgrade) {
	from := slices.Index(p.Engine.Releases, p.Release)
	for to := len(p.Engine.Releases) - 1; to > from; to-- {
		u := upgrade{Later: p.Engine.Releases[to]}
		for _, d := range p.Engine.Defects {
			switch before, after := d.Cells[from], d.Cells[to]; {
			case before.HasIt() && after.State == passed:
				u.Fixes = append(u.Fixes, d)
			case before.HasIt() && !after.HasIt() && before.known != nil && after.Release.target != nil && after.known == nil:
				u.Clears = append(u.Clears, d)
			// What neither the run nor the ranges of this release speak of may have been there all along.
			case after.HasIt() && !before.HasIt() && (before.State != unknown || len(d.spans) > 0 && after.known != nil):
				u.Brings = append(u.Brings, d)
			}
		}
		upgrades = append(upgrades, u)
	}
	return upgrades
}
