package reports

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/wfconform/wfconform/reports/internal/markdown"
	"github.com/wfconform/wfconform/reports/terminal"
)

// Lead is what a terminal shows first of a report: a line for each failure, the new and the most harmful first.
func (r *Report) Lead() string {
	var text strings.Builder
	list := func(scenarios []Scenario, most int) {
		for _, s := range scenarios[:min(len(scenarios), most)] {
			mark, id := "", s.ID
			if s.Expected {
				id += " [expected]"
			}
			if s.News != nil {
				mark = fmt.Sprintf("%-10s ", s.News.Kind)
			}
			fmt.Fprintf(&text, "  %s\n", terminal.OneLine(mark+id+s.account()))
			if s.News.Is(New) {
				fmt.Fprintf(&text, "  %10s %s\n", "", terminal.OneLine(s.News.Grounds))
			}
		}
		if len(scenarios) > most {
			fmt.Fprintf(&text, "  and %d more\n", len(scenarios)-most)
		}
	}
	const mostUrgent, mostOthers = 30, 10
	if r.HasEarlier() {
		text.WriteString(r.NewsHeadline() + ".\n")
		list(r.byUrgency(marked(New)), mostUrgent)
		for _, wanted := range []func(Scenario) bool{marked(NotJudged), failedAs(Old, Flaky), marked(Fixed)} {
			list(r.byUrgency(wanted), mostOthers)
		}
	} else if failures := r.leading(); len(failures) > 0 {
		text.WriteString(english.Plural(len(failures), "unexpected failure", "") + ":\n")
		list(failures, mostUrgent)
	}
	if besides := r.newsBesides(); besides != "" {
		text.WriteString(terminal.OneLine(besides) + "\n")
	}
	return text.String()
}

// newsAgain ends the output, whose start has scrolled away by then.
func (r *Report) newsAgain() string {
	if !r.HasEarlier() {
		return ""
	}
	text := "News: " + r.NewsHeadline()
	leading := r.leading()
	if fresh := r.byUrgency(marked(New)); len(fresh) > 0 {
		leading = fresh
	}
	if len(leading) == 1 {
		text += fmt.Sprintf(" (%s)", leading[0].ID)
	} else if len(leading) > 1 {
		text += fmt.Sprintf(" (%s first)", leading[0].ID)
	}
	return terminal.OneLine(text) + ".\n"
}

func (r *Report) newsMarkdown() string {
	if !r.HasEarlier() {
		return strings.TrimLeft(markdown.Prose(r.newsBesides())+"\n\n", "\n")
	}
	text := fmt.Sprintf("**%s.**\n\n", r.NewsHeadline())
	if news := append(r.leading(), r.byUrgency(marked(Fixed))...); len(news) > 0 {
		text += scenarioRows(news) + "\n"
	}
	return text + markdown.Prose(r.newsBesides()) + "\n\n"
}
