package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/wfconform/wfconform/internal/defect"
	"github.com/wfconform/wfconform/reports/exploration"
	"github.com/wfconform/wfconform/reports/terminal"
)

// page keeps a user's text from controlling the terminal, or adding a line.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	p.WriteString(terminal.OneLine(fmt.Sprintf(format, args...)) + "\n")
}

// text has the details first, so that the table is what stays on the screen.
func (r *report) text(verbose bool) string {
	var p page
	for _, w := range r.Workflows {
		w.details(&p, verbose)
	}
	r.general(&p, verbose)
	r.table(&p)
	p.line("")
	for _, caveat := range r.Caveats {
		p.line("Note: %s.", caveat)
	}
	subject, harmed := "On "+r.Engine, "can step on a known defect"
	if r.Against != "" {
		subject, harmed = "From "+r.Against+" to "+r.Engine, "made worse"
	}
	p.line("%s: %d %s, %d %s, %d partly checked, %d with no answer.", subject, r.Counts[affected], harmed, r.Counts[clean], r.word(clean), r.Counts[partial], r.Counts[noAnswer])
	return p.String()
}

// word is a status as the table has it. After an upgrade, a workflow is not clean of the defects that it keeps.
func (r *report) word(s status) string {
	if r.Against == "" {
		return string(s)
	}
	return cmp.Or(map[status]string{affected: "worse", clean: "no worse"}[s], string(s))
}

func (w *row) place() string {
	if w.Line > 1 {
		return fmt.Sprintf("%s:%d", w.File, w.Line)
	}
	return w.File
}

// distinctDifferences groups those that say the same, since one on an early step shows on every path.
func (w *row) distinctDifferences() (groups [][]*difference) {
	for _, d := range w.Differences {
		i := slices.IndexFunc(groups, func(group []*difference) bool { return group[0].Change == d.Change && group[0].Got == d.Got })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], d)
	}
	return groups
}

func (w *row) details(p *page, verbose bool) {
	var body page
	for line := range strings.Lines(w.Reason) {
		body.line("  No answer: %s", strings.TrimSpace(line))
	}
	for _, alike := range w.distinctDifferences() {
		d := alike[0]
		body.line("  The upgrade %s a real difference (%s)", d.Change, d.Kind)
		body.line("    When %s.", d.Path)
		body.line("    On %s, %s. Expected: %s.", d.Engine, d.Got, d.Expected)
		if d.Failed < exploration.Confirmations {
			body.line("    It is a race, and came back in %d of %d plays.", d.Failed, exploration.Confirmations)
		}
		if d.BothFail {
			body.line("    The other engine fails this scenario too, in another way.")
		}
		if len(alike) > 1 {
			body.line("    It shows on %d paths.", len(alike))
		}
		body.line("    Scenario: %s", d.Scenario)
	}
	for _, each := range w.Defects {
		if !each.General {
			each.details(&body)
		}
	}
	for _, gap := range w.Unwalked {
		body.line("  Not checked: %s", gap)
	}
	if w.Plays > 0 && w.result.HasTasks {
		body.line("  On the engines, pods stood in for its HTTP, resource and data templates.")
	}
	for _, note := range w.StandIns {
		if verbose {
			body.line("  Stand-in: %s", note)
		}
	}
	if body.Len() > 0 {
		p.line("%s", strings.TrimSuffix(strings.TrimSpace(w.place()+": "+w.Kind+" "+w.Name), ":"))
		p.WriteString(body.String() + "\n")
	}
}

func (w *warning) details(p *page) {
	const mostPlaces = 3
	head := w.ID
	if w.ID == droppedField {
		head = "a dropped field"
	}
	if w.Change != "" {
		head = fmt.Sprintf("The upgrade %s %s", w.Change, head)
	}
	if w.Rule != "" {
		head += " (" + w.Rule + ")"
	}
	if more := len(w.At) - mostPlaces; more > 0 {
		head += fmt.Sprintf(", at %s and %d more", strings.Join(w.At[:mostPlaces], ", "), more)
	} else if len(w.At) > 0 && !w.General {
		head += ", at " + strings.Join(w.At, ", ")
	}
	if w.FalseSuccess {
		head += ": it can report a false success"
	}
	if p.line("  %s", head); w.Path != "" {
		p.line("    When %s.", w.Path)
	}
	if p.line("    %s", w.Does); w.ID != droppedField {
		p.line("    %s.", strings.TrimSuffix(defect.WordFixes(w.FixedIn)+"; see "+w.Issue, "; see "))
	}
	if w.Scenario+w.NoScenario != "" {
		p.line("    Scenario: %s", cmp.Or(w.Scenario, "none, as "+w.NoScenario))
	}
}

// general names, once, the defects that any workflow can step on.
func (r *report) general(p *page, verbose bool) {
	var all []*warning
	var names []string
	for _, w := range r.Workflows {
		for _, each := range w.Defects {
			if each.General && !slices.ContainsFunc(all, func(other *warning) bool { return other.ID == each.ID }) {
				all, names = append(all, &warning{}), append(names, strings.TrimSuffix(each.ID+" ("+string(each.Change)+")", " ()"))
				*all[len(all)-1] = *each
				all[len(all)-1].At = nil
			}
		}
	}
	if all == nil {
		return
	}
	p.line("Any workflow can step on these, so they count for none:")
	for i, each := range all {
		if verbose {
			each.details(p)
		} else {
			p.line("  %s: %s", names[i], each.Does)
		}
	}
	p.line("")
}

func (r *report) table(p *page) {
	writer := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	put := func(cells ...string) {
		for i := range cells {
			cells[i] = strings.ReplaceAll(terminal.OneLine(cells[i]), "\t", `\t`)
		}
		_, _ = fmt.Fprintln(writer, strings.Join(cells, "\t")) // A strings.Builder never fails.
	}
	changes, heads := []change{""}, []string{"DEFECTS"}
	if r.Against != "" {
		changes, heads = []change{brings, keeps, fixes}, []string{"BRINGS", "KEEPS", "FIXES"}
	}
	if r.Played {
		heads = append(heads, "DIFFERS", "PLAYED")
	}
	put(slices.Concat([]string{"WORKFLOW", "RESULT"}, heads, []string{"PATHS", "FILE"})...)
	for _, w := range r.Workflows {
		result, counts := r.word(w.Status), []int{}
		if w.Status == affected && len(w.Unwalked) > 0 {
			result += ", " + string(partial)
		}
		for _, c := range changes {
			counts = append(counts, w.count(c))
		}
		if r.Played {
			counts = append(counts, len(w.distinctDifferences()), w.Plays)
		}
		cells := []string{cmp.Or(w.Name, "-"), result}
		for _, n := range append(counts, w.Paths) {
			if cells = append(cells, fmt.Sprint(n)); w.Status == noAnswer {
				cells[len(cells)-1] = "-"
			}
		}
		put(append(cells, w.place())...)
	}
	_ = writer.Flush()
}
