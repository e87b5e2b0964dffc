package exploration

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/reports/internal/markdown"
	"github.com/wfconform/wfconform/reports/terminal"
)

// Progress is the counts in a line.
func (c Counts) Progress() string {
	return fmt.Sprintf("%d workflows judged; %d drawn, %d differed, %d open; findings: %d new, %d known", c.Workflows, c.Drawn, c.Differences, c.Open, c.New, c.Known)
}

// Headline is the answer in a few words.
func (r *Report) Headline() string {
	switch {
	case r.New == 1:
		return "1 new finding"
	case r.New > 1:
		return fmt.Sprintf("%d new findings", r.New)
	case r.NoAnswer() != "":
		return "No answer"
	case r.Known > 0:
		return "No new finding"
	}
	return "No finding"
}

// Subject names the engines.
func (r *Report) Subject() string {
	if r.Against != "" {
		return r.Engine + " against " + r.Against
	}
	return r.Engine
}

// Standing says in a word or two how a finding counts.
func (f Finding) Standing() string {
	switch {
	case f.Status == Unsteady:
		return fmt.Sprintf("failed %d of %d", f.Failed, Confirmations)
	case f.Status != Confirmed:
		return string(f.Status)
	case f.Known:
		return "known as " + f.KnownAs
	case f.Carried:
		return "since " + f.FirstSeen.Format("2006-01-02")
	}
	return "new"
}

// Title says what went wrong, and with what.
func (f Finding) Title() string {
	if len(f.Involves) == 0 {
		return capitalised(f.Got)
	}
	return capitalised(f.Got) + ", with " + strings.Join(f.Involves, ", ")
}

func capitalised(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// Line is a finding in a line of the terminal.
func (f Finding) Line() string {
	return terminal.OneLine(fmt.Sprintf("%s (%s, %s): %s. Expected: %s", f.ID, f.Standing(), f.Harm, f.Title(), f.Expected))
}

// Verdict says who is wrong, and why.
func (f Finding) Verdict() string {
	if f.Wrong == "" {
		return "Who is wrong is open. " + f.Why
	}
	return f.Wrong + " is wrong. " + f.Why
}

// Manifests is the workflow, and what it refers to.
func (f Finding) Manifests() string { return string(f.manifests()) }

// Steps is what the scenario does while the workflow runs, or "".
func (f Finding) Steps() string {
	documents, err := format.Parse(f.Scenario, f.Source)
	if err != nil || len(documents) == 0 || documents[0].At("steps").IsNull() {
		return ""
	}
	text, _ := format.Write(documents[0].At("steps").Editable()) // It was just read.
	return string(text)
}

// Summary is the end of a run, for the terminal.
func (r *Report) Summary() string {
	var text strings.Builder
	for _, finding := range r.Findings {
		if !finding.Known {
			text.WriteString("  " + finding.Line() + "\n")
		}
	}
	fmt.Fprintf(&text, "%s in %s: %d workflows judged in %.0f s, with seed %d.\n", r.Headline(), terminal.OneLine(r.Subject()), r.Workflows, r.DurationSeconds, r.Seed)
	for _, count := range []struct {
		number int
		text   string
	}{
		{r.Known, "Findings that the target lists"}, {len(r.Others), "Findings that are unsteady, gone or not played"},
		{r.Open, "Differences left for the next run"}, {r.Inconclusive, "Inconclusive plays"},
		{r.Skipped, "Workflows that need what the cluster or the target lacks"},
	} {
		if count.number > 0 {
			fmt.Fprintf(&text, "%s: %d.\n", count.text, count.number)
		}
	}
	return text.String()
}

// BugReport is a finding in Markdown, for the engine's maintainers.
func (r *Report) BugReport(f Finding) string {
	var text strings.Builder
	section := func(title, body string) { fmt.Fprintf(&text, "\n## %s\n\n%s\n", title, strings.TrimSpace(body)) }
	fmt.Fprintf(&text, "# %s\n", markdown.Prose(f.Title()))
	section("Version", markdown.Prose(fmt.Sprintf("Seen on %s, on the %s cluster, in %d of %d runs.", f.Engine, r.Cluster, f.Failed, Confirmations)))
	section("Workflow", "Create these with `kubectl create -f`.\n\n"+markdown.Block(strings.TrimSpace(f.Manifests())))
	if steps := f.Steps(); steps != "" {
		section("Steps", "Take these steps in order. `$wf` is the Workflow. `finish` writes an exit code into the file `/tmp/finish` of a step's pod.\n\n"+markdown.Block(strings.TrimSpace(steps)))
	}
	section("Expected", "It is expected that "+markdown.Prose(f.Expected)+".")
	section("Got", "Instead, "+markdown.Prose(f.Got)+".\n\n"+markdown.Block(f.Evidence))
	section("Who is wrong", "The explorer's view: "+markdown.Prose(f.Verdict()))
	if f.Original != "" {
		section("Before the rewrite", markdown.Block(f.Original))
	}
	section("Play it again", "The file beside this one is a scenario of wfconform "+markdown.Prose(r.SuiteVersion)+". Add the flags for your engine to this command:\n\n"+
		markdown.Block("wfconform run --fixtures "+f.Scenario))
	return text.String()
}
