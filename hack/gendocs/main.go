// Gendocs writes the manual's pages that follow from the rule list, the scenarios and Argo's known failures,
// and the JSON Schemas that follow from the Go types.
// Run it from the repository's root.
package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
)

func main() {
	if err := write("docs"); err != nil {
		fmt.Fprintln(os.Stderr, "gendocs:", err)
		os.Exit(1)
	}
}

func write(docs string) error {
	c, err := builtInCatalogue()
	if err != nil {
		return err
	}
	pages, err := c.pages()
	if err != nil {
		return err
	}
	if _, err := os.Stat(docs); err != nil {
		return fmt.Errorf("run from the repository's root: %w", err)
	}
	schemas, err := c.schemas(filepath.Dir(docs))
	if err != nil {
		return err
	}
	maps.Copy(pages, schemas)
	for name, text := range pages {
		path := filepath.Join(docs, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
