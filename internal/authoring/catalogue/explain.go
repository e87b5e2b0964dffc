package catalogue

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/target"
)

// Setting is what an explanation tells beyond the catalogue.
type Setting struct {
	// Target has the known failures to tell of.
	Target *target.Target
	// Command is the command line that runs a scenario.
	Command func(id string) string
}

// Explain tells all about the rule or the scenario with an id. The path of a scenario's file will do for its id.
func (c Catalogue) Explain(id string, setting Setting) (string, error) {
	if i := slices.IndexFunc(c.Rules, func(r Rule) bool { return strings.EqualFold(r.ID, id) }); i >= 0 {
		return c.explainRule(c.Rules[i]), nil
	}
	file := filepath.ToSlash(id)
	for _, is := range []func(Scenario) bool{
		func(s Scenario) bool { return s.ID == id },
		func(s Scenario) bool { return strings.HasSuffix("/"+file, "/"+s.ID+path.Ext(file)) },
	} {
		if i := slices.IndexFunc(c.Scenarios, is); i >= 0 {
			return c.explainScenario(c.Scenarios[i], setting), nil
		}
	}
	return "", fmt.Errorf("there is no scenario or rule %q%s", id, c.hint(id))
}

// IDs gives the title or the text of every scenario and rule, by its id.
func (c Catalogue) IDs() map[string]string {
	ids := map[string]string{}
	for _, s := range c.Scenarios {
		ids[s.ID] = oneLine(s.Title)
	}
	for _, rule := range c.Rules {
		ids[rule.ID] = oneLine(rule.Text)
	}
	return ids
}

func (c Catalogue) hint(id string) string {
	const most = 8
	var all, holding []string
	for known := range c.IDs() {
		if all = append(all, known); strings.Contains(strings.ToLower(known), strings.ToLower(id)) {
			holding = append(holding, known)
		}
	}
	slices.Sort(holding)
	switch {
	case len(holding) == 1:
		return fmt.Sprintf("; did you mean %q?", holding[0])
	case len(holding) > 1 && len(holding) <= most:
		return "; did you mean one of these?\n  " + strings.Join(holding, "\n  ")
	case len(holding) > most:
		all = nil
	}
	return cmp.Or(format.Suggest(id, all), "; `wfconform list scenarios WORD` and `wfconform list rules WORD` search them")
}

func (c Catalogue) explainRule(rule Rule) string {
	text := fmt.Sprintf("%s (%s)\n\n%s\n", rule.ID, rule.Level, oneLine(rule.Text))
	if rule.Argo != nil {
		text += fmt.Sprintf("\nArgo differs, in %s: %s\n", rule.Argo.Versions, oneLine(rule.Argo.Does))
	}
	var rows [][]string
	for _, s := range c.Scenarios {
		if slices.Contains(rule.Scenarios, s.ID) {
			rows = append(rows, []string{s.ID, s.Title})
		}
	}
	if rows == nil {
		return text + "\n" + oneLine("No scenario cites it. "+rule.Untested) + "\n"
	}
	return text + section("Scenarios", rows)
}

func (c Catalogue) explainScenario(s Scenario, setting Setting) string {
	text := fmt.Sprintf("%s (%s)\n\n%s\n", s.ID, s.Level, oneLine(s.Title))
	if description := strings.TrimSpace(s.whole.Description); description != "" {
		text += description + "\n"
	}
	facts := [][]string{
		{"Labels:", strings.Join(s.Labels, ", ")}, {"Features:", strings.Join(s.Features, ", ")},
		{"Upstream:", strings.Join(s.Upstream, ", ")}, {"Run it:", setting.Command(s.ID)},
	}
	text += "\n" + table("", slices.DeleteFunc(facts, func(row []string) bool { return row[1] == "" }))
	var cited, failures [][]string
	for _, rule := range c.Rules {
		if slices.Contains(s.Rules, rule.ID) {
			cited = append(cited, []string{rule.ID, rule.Text})
		}
	}
	for _, known := range setting.Target.KnownFailures {
		if known.Scenario == s.ID {
			failures = append(failures, []string{cmp.Or(known.Versions.String(), "every version"), known.Reason})
		}
	}
	text += section("Rules", cited) + section("Known failures of "+setting.Target.Name, failures)
	heading := "Its file"
	if inGo := s.whole.Go; inGo != nil {
		heading = "Its steps and assertions are Go code, in " + inGo.File + ". What it declares"
	}
	return text + "\n" + heading + ":\n\n" + strings.TrimRight(string(s.whole.Source), "\n") + "\n"
}

func section(heading string, rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	return "\n" + heading + ":\n" + table("  ", rows)
}

func table(indent string, rows [][]string) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = oneLine(row[i])
		}
		_, _ = fmt.Fprintln(columns, indent+strings.Join(row, "\t"))
	}
	_ = columns.Flush()
	return text.String()
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
