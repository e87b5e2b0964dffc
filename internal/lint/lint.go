// Package lint checks scenario and target files without running anything.
package lint

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/internal/yamldoc"
)

// Paths checks files and folders. It returns every problem, or else says what it read.
func Paths(paths []string) (string, error) {
	var l linter
	for _, name := range paths {
		l.read(name)
	}
	summary := fmt.Sprintf("No problems. Scenarios read: %d.", len(l.scenarios))
	if len(l.targets) > 0 {
		summary += fmt.Sprintf(" Targets read: %d.", len(l.targets))
		builtIn, err := run.BuiltIn()
		l.failures = append(l.failures, err)
		for _, document := range l.targets {
			l.failures = append(l.failures, target.Lint(document, slices.Concat(builtIn, l.scenarios)))
		}
	}
	return summary, errors.Join(l.failures...)
}

type linter struct {
	scenarios []*scenario.Scenario
	targets   []yamldoc.Document
	failures  []error
}

func (l *linter) add(scenarios []*scenario.Scenario, err error) {
	l.scenarios, l.failures = append(l.scenarios, scenarios...), append(l.failures, err)
}

func (l *linter) read(name string) {
	info, err := os.Stat(name)
	switch {
	case err == nil && info.IsDir():
		l.readFolder(name)
	// Looking into a pipe would use it up.
	case err == nil && info.Mode().IsRegular() && l.takeTarget(documentsOf(name)):
	default:
		l.add(scenario.LoadPath(name))
	}
}

// documentsOf leaves it to the scenario's reader to say why a file cannot be read.
func documentsOf(file string) []yamldoc.Document {
	documents, _ := yamldoc.ReadFile(file)
	return documents
}

func (l *linter) takeTarget(documents []yamldoc.Document) bool {
	i := slices.IndexFunc(documents, func(d yamldoc.Document) bool { return d.Kind() == target.Kind })
	if i < 0 || slices.ContainsFunc(documents, func(d yamldoc.Document) bool { return d.Kind() == scenario.Kind }) {
		return false
	}
	l.targets = append(l.targets, documents[i])
	return true
}

// readFolder takes the targets in a folder, passes over the manifests beside and below them, and reads the rest as scenarios.
func (l *linter) readFolder(root string) {
	folder := without{os.DirFS(root), map[string]bool{}}
	var homes, manifests []string
	files := 0
	// The scenario's reader reports what cannot be walked.
	_ = fs.WalkDir(folder.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if hidden := name != "." && strings.HasPrefix(path.Base(name), "."); err == nil && hidden && entry.IsDir() {
			return fs.SkipDir
		} else if err != nil || hidden || !entry.Type().IsRegular() || !yamldoc.IsDocumentFile(name) {
			return nil
		}
		files++
		switch documents := documentsOf(filepath.Join(root, name)); {
		case l.takeTarget(documents):
			folder.hidden[name], homes = true, append(homes, path.Dir(name))
		case len(documents) > 0 && !slices.ContainsFunc(documents, belongsInScenario):
			manifests = append(manifests, name)
		}
		return nil
	})
	for _, name := range manifests {
		if slices.ContainsFunc(homes, func(home string) bool { return home == "." || strings.HasPrefix(name, home+"/") }) {
			folder.hidden[name] = true
		}
	}
	if len(homes) == 0 || len(folder.hidden) < files {
		l.add(scenario.Load(folder, root))
	}
}

func belongsInScenario(d yamldoc.Document) bool {
	return d.APIVersion() == scenario.APIVersion || d.Kind() == scenario.Kind || d.Kind() == "Workflow"
}

// without is a folder in which some files are not listed.
type without struct {
	fs.FS
	hidden map[string]bool
}

func (w without) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return w.hidden[path.Join(name, entry.Name())] }), err
}

func (w without) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.FS, name) }
