package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMutantsShareASimulatorIfAllOfThemBuild(t *testing.T) {
	const program = "cmd/wfconform"
	b := bench{root: t.TempDir()}
	if err := os.MkdirAll(filepath.Join(b.root, program), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"go.mod": "module switched", program + "/main.go": switched} {
		if err := os.WriteFile(filepath.Join(b.root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	replacing := func(old, with string) []edit { return []edit{{In: program, Replace: old, With: with}} }
	mutants := []mutant{
		{id: "body", Edits: replacing(`"a"`, `"b"`)}, {id: "constant", Edits: replacing(`"z"`, `"y"`)},
		{id: "embedded", Edits: replacing(`"a"`, `"c"`), Embedded: true}, {id: "stale", Edits: replacing("no such text", "")},
	}
	var notes strings.Builder
	shared := b.buildShared(t.Context(), t.TempDir(), mutants, &notes)
	for _, m := range mutants {
		if got := shared.serves(map[string]string{"main.go": ""}, round{name: m.id, embedded: m.Embedded}); got != (m.id == "body") {
			t.Errorf("%s: served is %t\n%s", m.id, got, &notes)
		}
	}
	if !shared.serves(nil, round{}) || shared.serves(nil, round{embedded: true}) {
		t.Error("it should be the unchanged engine of the simulated cluster, and of no other")
	}
	mutants = append(mutants, mutant{id: "broken", Edits: replacing(`"a"`, "nothing")})
	if shared = b.buildShared(t.Context(), t.TempDir(), mutants, &notes); shared.serves(nil, round{}) || !strings.Contains(notes.String(), "undefined: nothing") {
		t.Errorf("got %v and %q, want no simulator and the compiler's error", shared, &notes)
	}
}
