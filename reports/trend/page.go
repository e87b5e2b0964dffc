package trend

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/programs"
	"github.com/wfconform/wfconform/reports"
	"github.com/wfconform/wfconform/reports/terminal"
)

var (
	//go:embed page.tmpl
	pageTemplate string
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// generator is in the head of the page, and tells it from a file of the user's.
const generator = `<meta name="generator" content="wfconform history">`

type page struct {
	Boards  []*board
	LeftOut []error
	Version string
	// folder is where the page will be, from which its links lead.
	folder string
}

// board is a series of runs, or the explorations of one engine.
type board struct {
	Title, Headline, Tone string
	Figures               []figure
	Axis                  axis
	Plots                 []plot
	// Heads and Columns are the plots as a table, with a row for each run.
	Heads   []string
	Columns []column
	Groups  []*group
}

type figure struct{ Value, Of string }

type column struct {
	reports.Moment
	Link  string
	Cells []string
}

// group is the rows of one state.
type group struct {
	Key, Title string
	Rows       []*row
}

// row is a scenario or a finding.
type row struct {
	ID, Area, Sign string
	// Title is what went wrong, if anything. Should is then the right behaviour.
	Title, Should string
	Harm          string
	Tags          []string
	Strip         []shape
	// Told is the strip in words.
	Told      string
	Durations *line
	// First is the run that first showed the fault.
	First     *reports.Moment
	FlakeRate string
	Grounds   string
	Changes   []change
	// Unlisted counts the earlier changes that Changes leaves out.
	Unlisted int
	Link     string
	order    float64
}

// change is a stretch of runs with one outcome.
type change struct {
	From, To         reports.Moment
	Runs             int
	Sign, What, Link string
}

// WritePage draws the history into a file, and returns a line of text for each series.
func (s *Shelf) WritePage(file string) (summary string, err error) {
	if earlier, err := os.ReadFile(file); err == nil && !bytes.Contains(earlier, []byte(generator)) {
		return "", fmt.Errorf("will not replace %s, which is no page of `wfconform history`: move it, or choose another file", file)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	p := &page{LeftOut: s.LeftOut, Version: programs.Version()}
	if p.folder, err = filepath.Abs(filepath.Dir(file)); err != nil {
		return "", err
	}
	for _, kin := range split(s.Runs) {
		p.Boards = append(p.Boards, p.boardOfRuns(kin))
	}
	p.Boards = append(p.Boards, p.boardsOfExplorations(s.Explorations)...)
	for _, b := range p.Boards {
		b.Groups = slices.DeleteFunc(b.Groups, func(g *group) bool { return len(g.Rows) == 0 })
		summary += terminal.OneLine(fmt.Sprintf("%s: %s %s. %s.", b.Title, b.Figures[0].Value, b.Figures[0].Of, b.Headline)) + "\n"
	}
	funcs := template.FuncMap{"backward": func(columns []column) []column {
		columns = slices.Clone(columns)
		slices.Reverse(columns)
		return columns
	}}
	text, err := reports.RenderPage(template.Must(reports.PageTemplate(pageStyle, reports.FilterScript()+pageScript).Funcs(funcs).Parse(pageTemplate)), "", p)
	if err != nil {
		return "", err
	}
	return summary, reports.Put(file, text)
}

// link leads from the page to a file beside a report. It is "" if that was not kept.
func (p *page) link(report, name string) string {
	// A report may come from anyone, so its paths must not lead out of its folder.
	file, err := filepath.Abs(filepath.Join(filepath.Dir(report), name))
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	relative, err := filepath.Rel(p.folder, file)
	if _, missing := os.Stat(file); err != nil || missing != nil {
		return ""
	}
	return "./" + (&url.URL{Path: filepath.ToSlash(relative)}).EscapedPath()
}

// pageOf leads to a report's own page. One that was stored under another name has none.
func (p *page) pageOf(report, jsonName, htmlName string) string {
	if filepath.Base(report) != jsonName {
		return ""
	}
	return p.link(report, htmlName)
}

// Choices are the values of a filter, sorted.
func (p *page) Choices(filter string) []string {
	choices := map[string]bool{}
	for _, b := range p.Boards {
		for _, g := range b.Groups {
			for _, r := range g.Rows {
				choices[map[string]string{"area": r.Area, "harm": r.Harm}[filter]] = true
			}
		}
	}
	delete(choices, "")
	return slices.Sorted(maps.Keys(choices))
}

// States has one group of each title, in the order of the page.
func (p *page) States() (states []*group) {
	for _, b := range p.Boards {
		for _, g := range b.Groups {
			if !slices.ContainsFunc(states, func(other *group) bool { return other.Key == g.Key }) {
				states = append(states, g)
			}
		}
	}
	return states
}

// newGroups makes one for each title.
func newGroups(titles ...string) (groups []*group) {
	for _, title := range titles {
		groups = append(groups, &group{Key: strings.ReplaceAll(strings.ToLower(title), " ", "-"), Title: title})
	}
	return groups
}

// Leading are the gravest of the new rows, which the plots would otherwise push off the first screen.
func (b *board) Leading() []*row {
	const most = 3
	for _, g := range b.Groups {
		if g.Title == newlyFailing || g.Title == newFindings {
			return g.Rows[:min(len(g.Rows), most)]
		}
	}
	return nil
}

func (b *board) group(title string) *group {
	return b.Groups[slices.IndexFunc(b.Groups, func(g *group) bool { return g.Title == title })]
}

func (b *board) count(title string) int { return len(b.group(title).Rows) }
