package trend

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/exploration"
)

// The states of a finding, in the order of the page.
const (
	newFindings   = "New findings"
	openFindings  = "Earlier findings"
	knownFindings = "Known findings"
	goneFindings  = "Unsteady or gone"
)

// sighting is a finding in one exploration.
type sighting struct {
	*exploration.Finding
	column int
}

// nameAndVersion takes the last word for a version if it has a digit, or is that of a build with none.
func nameAndVersion(engine string) (name, version string) {
	if i := strings.LastIndexByte(engine, ' '); i >= 0 && (strings.ContainsAny(engine[i:], "0123456789") || strings.HasPrefix(engine[i:], " devel")) {
		return engine[:i], engine[i+1:]
	}
	return engine, ""
}

func (p *page) boardsOfExplorations(all []*Exploration) (boards []*board) {
	byEngine := map[string][]*Exploration{}
	for _, each := range all {
		name, _ := nameAndVersion(each.Engine)
		byEngine[name] = append(byEngine[name], each)
	}
	for _, name := range slices.Sorted(maps.Keys(byEngine)) {
		boards = append(boards, p.boardOfExplorations(name, byEngine[name]))
	}
	return boards
}

func (p *page) boardOfExplorations(engine string, all []*Exploration) *board {
	b := &board{
		Title: "The explorer on " + engine, Groups: newGroups(newFindings, openFindings, knownFindings, goneFindings),
		Heads: []string{"Findings", "Known findings", "Workflows judged", "Took"},
	}
	sightings, workflows := map[string][]sighting{}, 0
	open, known, judged := make([]float64, len(all)), make([]float64, len(all)), make([]float64, len(all))
	most := 0.0
	for i, each := range all {
		for _, f := range slices.Concat(each.Findings, each.Others) {
			sightings[f.ID] = append(sightings[f.ID], sighting{&f, i})
		}
		open[i], known[i], judged[i], workflows = float64(each.New), float64(each.Known), float64(each.Workflows), workflows+each.Workflows
		most = max(most, open[i]+known[i])
		_, version := nameAndVersion(each.Engine)
		b.Axis = append(b.Axis, reports.Moment{StartedAt: each.StartedAt, Version: version})
		cells := append(strings.Fields(fmt.Sprint(each.New, each.Known, each.Workflows)), length(each.DurationSeconds))
		b.Columns = append(b.Columns, column{b.Axis[i], p.pageOf(each.File, exploration.JSONFile, exploration.HTMLFile), cells})
	}
	most, mostJudged := roundUp(most), roundUp(slices.Max(judged))
	b.Plots = []plot{
		stack("Findings of each exploration", most, fmt.Sprint(most), layer{"known", "known to the target", known}, layer{"failed", "not known", open}),
		stack("Workflows judged", mostJudged, fmt.Sprint(mostJudged), layer{"amount", "", judged}),
	}
	for _, id := range slices.Sorted(maps.Keys(sightings)) {
		seen := sightings[id]
		last := seen[len(seen)-1]
		r := b.rowOfFinding(seen)
		r.Link = p.link(all[last.column].File, last.Report)
		state := openFindings
		switch {
		case last.Status != exploration.Confirmed:
			state = goneFindings
		case last.Known:
			state = knownFindings
		case seen[0].column == len(all)-1 && !last.Carried:
			state = newFindings
		}
		b.group(state).Rows = append(b.group(state).Rows, r)
	}
	for _, g := range b.Groups {
		slices.SortStableFunc(g.Rows, func(a, b *row) int { return cmp.Compare(a.order, b.order) })
	}
	if b.Headline, b.Tone = english.Plural(b.count(newFindings), "new finding", ""), "failed"; b.count(newFindings) == 0 {
		if b.Headline, b.Tone = "No new finding", "known"; len(sightings) == b.count(goneFindings) {
			b.Tone = "passed"
		}
	}
	b.Figures = []figure{
		{strconv.Itoa(len(all)), english.PluralWord(len(all), "exploration", "") + " of " + english.Plural(workflows, "workflow", "")},
		{strconv.Itoa(b.count(newFindings) + b.count(openFindings)), "open findings"},
		{strconv.Itoa(b.count(knownFindings)), "known to the target"}, {strconv.Itoa(b.count(goneFindings)), "unsteady or gone"},
	}
	return b
}

func (s sighting) sign() string {
	switch {
	case s.Status == exploration.Confirmed && s.Known:
		return "known"
	case s.Status == exploration.Confirmed:
		return "failed"
	case s.Status == exploration.Gone:
		return "passed"
	case s.Status == exploration.Unsteady:
		return "inconclusive"
	}
	return "skipped"
}

func (b *board) rowOfFinding(seen []sighting) *row {
	first, last := seen[0], seen[len(seen)-1]
	r := &row{
		ID: last.ID, Sign: last.sign(), Title: last.Title(), Should: last.Expected, Harm: string(last.Harm), Tags: []string{string(last.Harm)},
		Grounds: last.Verdict(), First: &b.Axis[first.column], order: float64(last.Harm.Rank()),
		Told: fmt.Sprintf("It is in %s, last on %s.", english.Plural(len(seen), "exploration", ""), b.Axis[last.column]),
	}
	if first.Carried {
		// The exploration that found it was not kept, and its version is not known.
		r.First = &reports.Moment{StartedAt: first.FirstSeen}
	}
	if last.Known || last.Status != exploration.Confirmed {
		r.Tags = append(r.Tags, last.Standing())
	}
	var cells []cell
	for _, s := range seen {
		cells = append(cells, cell{s.column, s.sign()})
	}
	r.Strip = strip(cells, len(b.Columns))
	return r
}
