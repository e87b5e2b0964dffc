package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSchemasAreCurrent(t *testing.T) {
	schemas, err := builtIn(t).schemas(filepath.Dir(docs))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range schemas {
		if got, err := os.ReadFile(filepath.Join(docs, name)); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("docs/%s is missing or out of date: run `make docs`", name)
		}
	}
}
