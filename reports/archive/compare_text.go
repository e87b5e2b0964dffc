package archive

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/wfconform/wfconform/reports/internal/markdown"
	"github.com/wfconform/wfconform/reports/terminal"
)

type changeSection struct {
	title   string
	changes *[]Change
}

func (c *Comparison) sections() []changeSection {
	return []changeSection{
		{"Newly failing", &c.NewlyFailing}, {"No longer supported", &c.Unsupported}, {"No longer decided", &c.Undecided}, {"Fixed", &c.Fixed},
		{"Changed by chance", &c.Unsteady}, {"Otherwise changed", &c.Other}, {"Added", &c.Added}, {"Removed", &c.Removed}, {"Slower", &c.Slower},
	}
}

func (c *Comparison) verdict() string {
	verdict := "No regression"
	if count := c.Regressions(); count > 0 {
		verdict = fmt.Sprintf("Regressions: %d", count)
	} else if c.NoAnswer != "" {
		verdict = "No answer: " + c.NoAnswer
	}
	if c.NewestFirst {
		verdict += ", with the runs given newest first"
	}
	return fmt.Sprintf("%s. Unchanged: %d, of which %d still fail.", verdict, c.Unchanged, c.StillFailing)
}

// Text is the comparison for a terminal.
func (c *Comparison) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Old: %s\nNew: %s\n", terminal.OneLine(c.Old), terminal.OneLine(c.New))
	for _, note := range c.Notes {
		fmt.Fprintf(&text, "Note: %s.\n", terminal.OneLine(note))
	}
	for _, section := range c.sections() {
		if len(*section.changes) > 0 {
			fmt.Fprintf(&text, "\n%s (%d):\n", section.title, len(*section.changes))
		}
		for _, change := range *section.changes {
			fmt.Fprintf(&text, "  - %s: %s -> %s\n", terminal.OneLine(change.ID), cmp.Or(change.Old, "absent"), cmp.Or(change.New, "absent"))
			if change.Detail != "" {
				fmt.Fprintf(&text, "    | %s\n", terminal.OneLine(change.Detail))
			}
		}
	}
	return text.String() + "\n" + c.verdict() + "\n"
}

// Markdown is the comparison for the page of a CI job.
func (c *Comparison) Markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "## From %s to %s\n\n**%s**\n", markdown.Prose(c.Old), markdown.Prose(c.New), c.verdict())
	for _, note := range c.Notes {
		fmt.Fprintf(&text, "\nNote: %s.\n", markdown.Prose(note))
	}
	for _, section := range c.sections() {
		rows := [][]string{{"Scenario", "Old", "New", "Detail"}}
		for _, change := range *section.changes {
			rows = append(rows, []string{change.ID, cmp.Or(change.Old, "absent"), cmp.Or(change.New, "absent"), fmt.Sprintf("%.200s", change.Detail)})
		}
		if len(rows) > 1 {
			fmt.Fprintf(&text, "\n### %s (%d)\n\n%s", section.title, len(rows)-1, markdown.Table(rows...))
		}
	}
	return text.String()
}
