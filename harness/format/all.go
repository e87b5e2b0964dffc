package format

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/term"
)

// ReadAll reads files, folders and standard input, which is the default.
func ReadAll(names []string, stdin io.Reader) ([]Document, error) {
	if len(names) == 0 {
		if file, ok := stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
			return nil, errors.New("name a Workflow file, or - for standard input")
		}
		names = []string{"-"}
	}
	var files []string
	for _, name := range names {
		for _, file := range filesIn(name) {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	var documents []Document
	for _, file := range files {
		var read []Document
		var err error
		if file == "-" {
			read, err = Read("standard input", stdin)
		} else {
			read, err = ReadFile(file)
		}
		if err != nil {
			return nil, err
		}
		documents = append(documents, read...)
	}
	if len(documents) == 0 {
		return nil, errors.New("the input is empty: it needs a Workflow")
	}
	return documents, nil
}

// filesIn lists the manifests directly in a folder. Anything else stands for itself.
func filesIn(name string) []string {
	// Opening a named pipe just to look at it would use it up.
	if info, err := os.Stat(name); name == "-" || err != nil || !info.IsDir() {
		return []string{name}
	}
	entries, err := os.ReadDir(name)
	if err != nil {
		return []string{name}
	}
	var files []string
	for _, entry := range entries {
		if !entry.IsDir() && IsDocumentFile(entry.Name()) {
			files = append(files, filepath.Join(name, entry.Name()))
		}
	}
	return files
}
