package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheExplorerCatchesAFaultAndSparesAHarmlessEdit(t *testing.T) {
	t.Chdir("../..")
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	mutants, err := options{}.mutants()
	if err != nil {
		t.Fatal(err)
	}
	const core, refusal = "engine/internal/core", `"invalid spec: "`
	mutants = append(mutants,
		mutant{id: "own/fault", Edits: []edit{{In: core, Replace: "fmt.Sprint(phase.Finished())", With: `func() string { panic("planted") }()`}}},
		mutant{id: "own/message", Edits: []edit{{In: core, Replace: "p.conclude(api.Failed, " + refusal, With: `p.conclude(api.Failed, "no: "`}}},
		mutant{id: "own/stale", Edits: []edit{{In: core, Replace: "no such text"}}},
		mutant{id: "own/embedded", Embedded: true})
	var out strings.Builder
	enough, err := exploreMutants(t.Context(), options{seed: 1, workflows: 10}, root, mutants, &out)
	if enough || err != nil {
		t.Errorf("got %t and %v, want too few catches", enough, err)
	}
	for pattern, wanted := range map[string]bool{
		`own/fault: caught by workflow 1\n  \S+: \S`: true, `own/message: SURVIVED`: true, `own/stale: NO LONGER APPLIES\n.*no such text`: true,
		`\n\d+ of \d+ mutants caught by the explorer.*\nIt took`: true, `own/embedded`: false, string(broken): false,
	} {
		if regexp.MustCompile(pattern).MatchString(out.String()) != wanted {
			t.Errorf("%s should match: %t\n%s", pattern, wanted, &out)
		}
	}
}

func TestFourInFiveAreEnough(t *testing.T) {
	for name, c := range map[string]struct {
		caught int
		other  quarry
		enough bool
	}{
		"80%":           {4, quarry{fate: survived}, true},
		"75%":           {3, quarry{fate: survived}, false},
		"one not tried": {9, quarry{fate: broken, err: errors.New("no build")}, false},
	} {
		if text, enough := tally(append(slices.Repeat([]*quarry{{fate: caught}}, c.caught), &c.other)); enough != c.enough {
			t.Errorf("%s: got %t\n%s", name, enough, text)
		}
	}
}

func TestAFlagWithoutEffectIsRefused(t *testing.T) {
	for given, refused := range map[string]bool{"explore seed workflows jobs": false, "survey jobs": false, "seed": true, "explore survey": true} {
		o := options{repeat: 1, workflows: 1, explore: strings.HasPrefix(given, "explore"), given: strings.Fields(given)}
		if err := o.check(); (err != nil) != refused {
			t.Errorf("%s: got %v", given, err)
		}
	}
}

const switched = `package main

import "fmt"

const last = "z"

func word() (text string) {
	defer func() { text += last }()
	return "a"
}

func main() { fmt.Print(word()) }
`

func TestEachSwitchGivesItsOwnMutant(t *testing.T) {
	b, folder, board := bench{root: t.TempDir()}, t.TempDir(), switchboard{}
	for name, text := range map[string]string{"go.mod": "module switched", "main.go": switched} {
		if err := os.WriteFile(filepath.Join(b.root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for id, edits := range map[string][]edit{
		"result":    {{Replace: `"a"`, With: `"b"`}},
		"import":    {{Replace: `"fmt"`, With: `("fmt"; "strings")`}, {Replace: `"a"`, With: `strings.ToUpper("a")`}},
		"no result": {{Replace: "Print(word())", With: `Print(word(), "!")`}},
		"constant":  {{Replace: `"a"`, With: `"c"`}, {Replace: `"z"`, With: `"y"`}},
	} {
		changed, err := apply(b.root, edits)
		if err != nil {
			t.Fatal(err)
		}
		if fits, err := board.add(id, changed); fits == (id == "constant") || err != nil {
			t.Errorf("%s: got %t, %v", id, fits, err)
		}
	}
	if err := b.build(t.Context(), folder, board.changed(), []string{"."}); err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]string{"": "az", "result": "bz", "import": "Az", "no result": "az!", "constant": "az"} {
		t.Setenv(switchVariable, id)
		if got, err := outputOf(b.command(t.Context(), filepath.Join(folder, "switched"))); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v, want %q", id, got, err, want)
		}
	}
}
