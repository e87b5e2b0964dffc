package reports

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/reports/internal/markdown"
	"github.com/wfconform/wfconform/reports/terminal"
)

// A job page of GitHub drops a summary of over 1 MiB.
const mostSummaryRows, mostSummaryDetailBytes = 300, 300 << 10

// Markdown is the report in brief, for the page of a CI job.
func (r *Report) Markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "## %s\n\n%s", markdown.Prose(r.Heading()), r.newsMarkdown())
	fmt.Fprintf(&text, "**Result: %s.** %s, in %.1fs.\n\n", markdown.Prose(r.Headline()), r.counts(), r.DurationSeconds)
	for _, each := range r.answers() {
		fmt.Fprintf(&text, "- **%s** %s\n", markdown.Prose(each.Question), markdown.Prose(each.Reply))
	}
	text.WriteString("\n")
	if r.Aborted != "" {
		fmt.Fprintf(&text, "The run ended early:\n\n%s\n", markdown.Block(r.Aborted))
	}
	text.WriteString(r.scenarioTable("Unexpected failures", Scenario.Unexpected))
	text.WriteString(r.failureDetails())
	text.WriteString(r.scenarioTable("Inconclusive", having(judge.Inconclusive)))
	text.WriteString("### Core and features\n\n" + r.partTable() + "\n")
	text.WriteString(r.scenarioTable("Known failures", func(s Scenario) bool { return s.Expected }))
	text.WriteString(r.scenarioTable("Skipped", having(judge.Skipped)))
	if notes := r.notes(); len(notes) > 0 {
		text.WriteString("### Notes\n\n" + markdown.Block(strings.Join(notes[:min(len(notes), mostSummaryRows)], "\n")) + "\n")
	}
	text.WriteString("### The run\n\n" + markdown.Table(append([][]string{{"Of", "Value"}}, r.facts()...)...))
	return text.String()
}

// scenarioTable leaves out what the news has listed above it.
func (r *Report) scenarioTable(title string, wanted func(Scenario) bool) string {
	scenarios := r.byUrgency(func(s Scenario) bool { return wanted(s) && !s.News.Is(New, NotJudged) })
	if len(scenarios) == 0 {
		return ""
	} else if len(scenarios) < r.Count(wanted) {
		title += ", besides the news"
	}
	return fmt.Sprintf("### %s (%d)\n\n%s\n", title, len(scenarios), scenarioRows(scenarios))
}

func scenarioRows(scenarios []Scenario) string {
	rows, hasNews := [][]string{{"Scenario", "Why", "Earlier runs"}}, false
	for _, s := range scenarios[:min(len(scenarios), mostSummaryRows)] {
		why, earlier := fmt.Sprintf("%.200s", cmp.Or(s.Gist(), s.Title)), ""
		if s.Expected && s.KnownFailure != nil && s.KnownFailure.Reason != "" {
			why += ". " + s.KnownFailure.Reason
		}
		if s.Rate != nil {
			why = strings.TrimSpace(fmt.Sprintf("%s (%s)", why, s.Rate))
		}
		if s.Harm != "" {
			why = fmt.Sprintf("%s: %s", capitalised(string(s.Harm)), why)
		}
		if s.News != nil {
			earlier, hasNews = fmt.Sprintf("%s. %s", capitalised(string(s.News.Kind)), s.News.Grounds), true
		}
		rows = append(rows, []string{s.ID, why, earlier})
	}
	if len(scenarios) > mostSummaryRows {
		rows = append(rows, []string{fmt.Sprintf("and %d more", len(scenarios)-mostSummaryRows), "See the full report.", ""})
	}
	for i := 0; i < len(rows) && !hasNews; i++ {
		rows[i] = rows[i][:2]
	}
	return markdown.Table(rows...)
}

func (r *Report) failureDetails() string {
	var text strings.Builder
	for _, s := range r.byUrgency(Scenario.Unexpected) {
		if details := s.details(); details != "" {
			folded := fmt.Sprintf("<details><summary>%s</summary>\n\n%s\n</details>\n\n", xmlText(terminal.OneLine(s.ID)), markdown.Block(details))
			if text.Len()+len(folded) > mostSummaryDetailBytes {
				return text.String() + "The other failures are explained in the full report.\n\n"
			}
			text.WriteString(folded)
		}
	}
	return text.String()
}

func (r *Report) partTable() string {
	rows := [][]string{{"Part", "Result", "Scenarios", "Passed", "Failed", "Of which known"}}
	for _, part := range r.parts() {
		rows = append(rows, []string{
			part.Name, cmp.Or(string(part.Conformance), "no part of the suite"),
			strconv.Itoa(part.Total), strconv.Itoa(part.Passed), strconv.Itoa(part.Failed), strconv.Itoa(part.Expected),
		})
	}
	return markdown.Table(rows...)
}

// facts are the names and values of all that a reader needs to know what was run.
func (r *Report) facts() [][]string {
	s := r.Settings
	facts := [][]string{
		{"Suite", fmt.Sprintf("%s, fixtures %s", r.SuiteVersion, format.ShortDigest(r.FixturesDigest))},
		{"Target", fmt.Sprintf("%s, digest %s", r.Target.Name, format.ShortDigest(r.Target.Digest))},
		{"Cluster", strings.TrimSpace(r.Cluster.Type + " " + r.Cluster.KubernetesVersion)},
		{"Time", fmt.Sprintf("reaction %gs, scale %d", s.ReactionSeconds, s.Scale)},
		{"Filters", cmp.Or(s.Filters(), "none")},
		{"Repeats", strconv.Itoa(s.Repeat)},
		{"Reruns", strconv.Itoa(r.Reruns)},
		{"Strict", strconv.FormatBool(s.Strict)},
		{"Started", r.StartedAt.UTC().Format(time.DateTime + " UTC")},
	}
	if s.Sweep || s.Proxy {
		facts = append(facts, []string{"Faults", fmt.Sprintf("crash sweep %t, proxy in every scenario %t", s.Sweep, s.Proxy)})
	}
	if r.MergedShards > 0 {
		facts = append(facts, []string{"Merged shards", strconv.Itoa(r.MergedShards)})
	}
	return append(facts, r.TestedFacts()...)
}
