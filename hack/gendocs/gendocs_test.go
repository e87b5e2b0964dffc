package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/harness/target"
)

const (
	docs         = "../../docs"
	mostUntested = 10
)

func builtIn(t *testing.T) catalogue {
	c, err := builtInCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestPagesAreCurrent(t *testing.T) {
	pages, err := builtIn(t).pages()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range pages {
		if got, err := os.ReadFile(filepath.Join(docs, name)); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("docs/%s is missing or out of date: run `make docs`", name)
		}
	}
	entries, err := os.ReadDir(filepath.Join(docs, "reference", "behaviour"))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if name := "reference/behaviour/" + entry.Name(); pages[name] == "" {
			t.Errorf("docs/%s belongs to no area: delete it", name)
		}
	}
}

func TestEveryRuleHasAScenarioOrAReason(t *testing.T) {
	c := builtIn(t)
	for _, rule := range c.Areas.All() {
		if citing := c.Citing(rule.ID); len(citing) == 0 && rule.Untested == "" {
			t.Errorf("%s has neither a scenario nor an `untested` reason", rule.ID)
		} else if len(citing) > 0 && rule.Untested != "" {
			t.Errorf("%s is marked `untested`, and %s cites it", rule.ID, citing[0].ID)
		}
	}
	if count := len(c.Uncovered()); count > mostUntested {
		t.Errorf("%d rules have no scenario, and at most %d may", count, mostUntested)
	}
}

func TestPagesOfASmallCatalogue(t *testing.T) {
	var versions target.Versions
	if err := versions.UnmarshalText([]byte("<3.6 || >4")); err != nil {
		t.Fatal(err)
	}
	c := catalogue{
		Areas: rules.List{{Name: "dag", Title: "DAGs", Rules: []rules.Rule{
			{ID: "DAG-01", Level: rules.Core, Text: "<wf> is\n`<wf>`.", Argo: &rules.Departure{Versions: "v4", Does: "It hangs."}},
			{ID: "DAG-02", Level: rules.Advisory, Text: "t", Untested: "`a || b` is unseen."},
		}}},
		Scenarios: []*scenario.Scenario{{ID: "dag/a", Title: "It ends", Rules: []string{"DAG-01"}}},
		known:     []target.KnownFailure{{Scenario: "dag/a", Versions: versions, Issue: "o/r#7", Reason: "It did not."}},
	}
	pages, err := c.pages()
	if err != nil {
		t.Fatal(err)
	}
	for name, wanted := range map[string][]string{
		"reference/behaviour/dag.md": {"*core.* &lt;wf> is `<wf>`.", "**Argo v4 differs.** It hangs.", "- [dag/a](../../../fixtures/dag/a.yaml): It ends"},
		"results/coverage.md":        {"1 of the 2 [rules]", "| [DAG-02](../reference/behaviour/dag.md#dag-02) | `a \\|\\| b` is unseen. |"},
		"results/argo-findings.md":   {"## dag\n", "a.yaml) (core) | `<3.6 \\|\\| >4` | It did not. Upstream: [o/r#7](https://github.com/o/r/issues/7). |"},
	} {
		for _, want := range wanted {
			if !strings.Contains(pages[name], want) {
				t.Errorf("%s lacks %q:\n%s", name, want, pages[name])
			}
		}
	}
	c.known[0].Scenario = "dag/gone"
	if _, err := c.pages(); err == nil || !strings.Contains(err.Error(), "dag/gone") {
		t.Errorf("a known failure of no scenario gave %v", err)
	}
}
