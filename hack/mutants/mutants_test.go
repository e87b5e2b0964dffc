package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/scenario"
)

func TestEveryMutantAppliesAndCompiles(t *testing.T) {
	list, _, mutants := catalogue(t)
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	compiler := newChecker(t, root)
	if changed, err := apply(root, []edit{{In: "engine/internal/core", Replace: "debug.Stack()", With: "nil"}}); err != nil || compiler.check(changed) == nil {
		t.Fatalf("an edit that leaves an import unused is not noticed (%v)", err)
	}
	for _, m := range mutants {
		changed, err := apply(root, m.Edits)
		if err := errors.Join(err, compiler.check(changed)); err != nil {
			t.Errorf("%s: %v", m.id, err)
		}
		if area, _, _ := strings.Cut(m.id, "/"); !strings.HasPrefix(m.Rule, strings.ToUpper(area)+"-") {
			t.Errorf("%s is not in the folder of its rule, %s", m.id, m.Rule)
		}
	}
	for _, area := range list {
		if !slices.ContainsFunc(mutants, func(m mutant) bool { return strings.HasPrefix(m.id, area.Name+"/") }) {
			t.Errorf("the area %s has no mutant", area.Name)
		}
	}
}

func sourceTree(t *testing.T) string {
	root := t.TempDir()
	for name, text := range map[string]string{"a.go": "if a  <\n\tb { twice }", "b.go": "twice", "a_test.go": "a < b"} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestEditsIgnoreSpaceAndAccumulate(t *testing.T) {
	root := sourceTree(t)
	changed, err := apply(root, []edit{{Replace: "a < b\n", With: "a > $1\n"}, {Replace: "if", With: "for"}})
	if want := "for a > $1 { twice }"; err != nil || len(changed) != 1 || changed[filepath.Join(root, "a.go")] != want {
		t.Errorf("got %q, %v, want %q", changed, err, want)
	}
}

func TestOnlyPassedToFailedCatches(t *testing.T) {
	for name, c := range map[string]struct {
		replace        string
		sound, mutated judge.Outcome
		buildErr       error
		want           fate
	}{
		"fails":         {"if", judge.Passed, judge.Failed, nil, caught},
		"passes":        {"if", judge.Passed, judge.Passed, nil, survived},
		"inconclusive":  {"if", judge.Passed, judge.Inconclusive, nil, survived},
		"failed before": {"if", judge.Failed, judge.Failed, nil, survived},
		"no build":      {"if", judge.Passed, judge.Failed, errors.New("undefined: x"), broken},
		"text is gone":  {"else", judge.Passed, judge.Failed, nil, stale},
		"text twice":    {"twice", judge.Passed, judge.Failed, nil, stale},
	} {
		t.Run(name, func(t *testing.T) {
			tried := court{root: sourceTree(t), scenarios: []*scenario.Scenario{{ID: "s"}}}
			tried.play = func(_ context.Context, changed map[string]string, _ round) ([]verdict, error) {
				if len(changed) == 0 {
					return []verdict{{ID: "s", Outcome: c.sound}}, nil
				}
				return []verdict{{ID: "s", Outcome: c.mutated}}, c.buildErr
			}
			m := mutant{Edits: []edit{{Replace: c.replace}}}
			if err := tried.playSound(t.Context(), []mutant{m}); err != nil {
				t.Fatal(err)
			}
			result := tried.try(t.Context(), m)
			summary, allCaught := tried.summary([]trial{result})
			if result.fate != c.want || allCaught != (c.want == caught) || allCaught != strings.HasSuffix(summary, "\n1 of 1 mutants caught") {
				t.Errorf("%s, want %s\n%s", result.fate, c.want, summary)
			}
		})
	}
}
