package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// edit replaces a text that occurs once in a package. White space need not match, and no file
// or line is named, so the edit outlives reformatting and moves.
type edit struct {
	// In is the package's folder, from the repository's root.
	In      string `json:"in"`
	Replace string `json:"replace"`
	With    string `json:"with"`
}

// apply returns the text of each file that the edits change, by its path. It writes nothing.
func apply(root string, edits []edit) (map[string]string, error) {
	changed := map[string]string{}
	for _, e := range edits {
		if err := e.apply(root, changed); err != nil {
			return nil, err
		}
	}
	return changed, nil
}

func (e edit) apply(root string, changed map[string]string) error {
	files, err := filepath.Glob(filepath.Join(root, e.In, "*.go"))
	if err != nil {
		return err
	}
	words := strings.Fields(regexp.QuoteMeta(e.Replace))
	pattern, count := regexp.MustCompile(strings.Join(words, `\s+`)), 0
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		text, edited := changed[file]
		if !edited {
			data, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			text = string(data)
		}
		if found := len(pattern.FindAllStringIndex(text, -1)); found > 0 {
			count, changed[file] = count+found, pattern.ReplaceAllLiteralString(text, strings.TrimSpace(e.With))
		}
	}
	if count != 1 {
		return fmt.Errorf("%s holds %q %d times, not once", e.In, strings.Join(strings.Fields(e.Replace), " "), count)
	}
	return nil
}

// writeOverlay saves changed files in a folder, and returns the file for `go build -overlay`.
func writeOverlay(folder string, changed map[string]string) (string, error) {
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	for file, text := range changed {
		overlay.Replace[file] = filepath.Join(folder, strconv.Itoa(len(overlay.Replace))+"-"+filepath.Base(file))
		if err := os.WriteFile(overlay.Replace[file], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, "overlay.json")
	return path, os.WriteFile(path, data, 0o600)
}
