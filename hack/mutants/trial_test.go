package main

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/reports"
)

// courtOf has the scenarios a, which cites the rule R, and b and c. Every mutant fails those in failing, and met gets each round's ids.
func courtOf(t *testing.T, failing string, met *[]string) *court {
	c := &court{root: sourceTree(t), scenarios: []*scenario.Scenario{{ID: "a", Rules: []string{"R"}}, {ID: "b"}, {ID: "c"}}}
	c.play = func(_ context.Context, changed map[string]string, r round) (verdicts []verdict, _ error) {
		var ids string
		for _, s := range r.scenarios {
			v := verdict{ID: s.ID, Outcome: judge.Passed}
			if ids += s.ID; len(changed) > 0 && strings.Contains(failing, s.ID) {
				v.Outcome = judge.Failed
			}
			verdicts = append(verdicts, v)
		}
		*met = append(*met, ids)
		return verdicts, nil
	}
	return c
}

func TestWhatAMutantMeets(t *testing.T) {
	for name, c := range map[string]struct {
		named            []string
		embedded, survey bool
		failing          string
		// met has the rounds of the unchanged engine, and of the mutant tried twice.
		met  string
		want fate
	}{
		"those named":                {named: []string{"b", "c"}, failing: "abc", met: "bc bc bc", want: caught},
		"each named one must fail":   {named: []string{"b", "c"}, failing: "ab", met: "bc bc bc", want: survived},
		"those that cite its rule":   {failing: "abc", met: "abc a a", want: caught},
		"then all":                   {failing: "c", met: "abc a abc a abc", want: caught},
		"but not on a real cluster":  {embedded: true, failing: "c", met: "a a a", want: survived},
		"a survey drops what failed": {named: []string{"b"}, survey: true, failing: "bc", met: "abc abc ab", want: caught},
	} {
		t.Run(name, func(t *testing.T) {
			var met []string
			tried := courtOf(t, c.failing, &met)
			tried.survey = c.survey
			m := mutant{Rule: "R", Scenarios: c.named, Embedded: c.embedded, Edits: []edit{{Replace: "if"}}}
			if err := tried.playSound(t.Context(), []mutant{m}); err != nil {
				t.Fatal(err)
			}
			trials := []trial{tried.try(t.Context(), m), tried.try(t.Context(), m)}
			if got := strings.Join(met, " "); got != c.met || trials[1].fate != c.want {
				t.Errorf("met %q and %s, want %q and %s", got, trials[1].fate, c.met, c.want)
			}
			if summary, _ := tried.summary(trials); strings.Contains(summary, "no mutant failed (1):\n  a\n") != c.survey {
				t.Errorf("only a survey lists the idle scenario:\n%s", summary)
			}
		})
	}
}

func TestEveryRepeatMustFail(t *testing.T) {
	for last, want := range map[judge.Outcome]struct {
		fate fate
		line string
	}{
		judge.Failed:       {caught, "* a: failed 2 of 2"},
		judge.Passed:       {survived, "? a: failed 1 of 2"},
		judge.Inconclusive: {survived, "? a: failed 1 of 2"},
	} {
		c := courtOf(t, "", new([]string))
		m := mutant{Scenarios: []string{"a"}, Embedded: true, Edits: []edit{{Replace: "if"}}}
		if err := c.playSound(t.Context(), []mutant{m}); err != nil {
			t.Fatal(err)
		}
		c.repeat, c.play = 2, func(_ context.Context, _ map[string]string, r round) ([]verdict, error) {
			plays := []reports.Play{{Repeat: 1, Outcome: judge.Inconclusive}, {Repeat: 1, Outcome: judge.Failed}, {Repeat: 2, Outcome: last}}
			return []verdict{verdictOf(reports.Scenario{ID: "a", Outcome: judge.Failed, Plays: plays}, r.repeat)}, nil
		}
		result := c.try(t.Context(), m)
		if text := c.describe(result, 5); result.fate != want.fate || !strings.Contains(text, want.line) {
			t.Errorf("want %v, got\n%s", want, text)
		}
	}
}

func TestTrialsOverlapAndComeInOrder(t *testing.T) {
	c := courtOf(t, "", new([]string))
	var mutants []mutant
	for _, id := range []string{"1", "2", "3"} {
		mutants = append(mutants, mutant{id: id, Scenarios: []string{"a"}, Edits: []edit{{Replace: "if"}}})
	}
	if err := c.playSound(t.Context(), mutants); err != nil {
		t.Fatal(err)
	}
	var others sync.WaitGroup
	others.Add(2)
	c.play = func(_ context.Context, _ map[string]string, r round) ([]verdict, error) {
		if r.name == "1" {
			others.Wait()
		} else {
			others.Done()
		}
		return nil, nil
	}
	var order []string
	tryAll(t.Context(), mutants, 2, c.try, func(result trial) { order = append(order, result.id) })
	if !slices.Equal(order, []string{"1", "2", "3"}) {
		t.Errorf("got %v", order)
	}
}

func TestAControllerFaultRebuildsOnlyTheEngine(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	changed := map[string]string{filepath.Join(root, "engine", "internal", "controller", "any.go"): ""}
	for program, want := range map[string]bool{"./cmd/wfconform-engine": true, "./cmd/wfconform-executor": false} {
		if got, err := (bench{root: root}).reaches(t.Context(), changed, program); got != want || err != nil {
			t.Errorf("%s: got %t, %v", program, got, err)
		}
	}
}
