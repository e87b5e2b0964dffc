package simulate

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/term"

	"github.com/wfconform/wfconform/internal/yamldoc"
)

// readDocuments reads files, folders and standard input, which is the default.
func readDocuments(names []string, stdin io.Reader) ([]yamldoc.Document, error) {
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
	var documents []yamldoc.Document
	for _, file := range files {
		var read []yamldoc.Document
		var err error
		if file == "-" {
			read, err = yamldoc.Read("standard input", stdin)
		} else {
			read, err = yamldoc.ReadFile(file)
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
		if !entry.IsDir() && yamldoc.IsDocumentFile(entry.Name()) {
			files = append(files, filepath.Join(name, entry.Name()))
		}
	}
	return files
}
