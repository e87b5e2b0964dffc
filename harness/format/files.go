package format

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
		files = append(files, FilesIn(name)...)
	}
	var documents []Document
	for i, file := range files {
		var read []Document
		var err error
		if slices.Index(files, file) < i {
			continue
		} else if file == "-" {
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

// IsDocumentFile reports whether a file in a folder is one to read: YAML or JSON, and not hidden.
func IsDocumentFile(name string) bool {
	return !strings.HasPrefix(filepath.Base(name), ".") && slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// FilesIn lists the manifests directly in a folder. Anything else stands for itself.
func FilesIn(name string) []string {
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
