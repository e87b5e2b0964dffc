// Package lint checks scenario and target files without running anything.
package lint

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/suites"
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
		builtIn, err := run.BuiltIn(suites.Specs())
		l.failures = append(l.failures, err)
		for _, document := range l.targets {
			l.failures = append(l.failures, target.Lint(document, slices.Concat(builtIn, l.scenarios)))
		}
	}
	l.failures = append(l.failures, scenario.CheckFeatures(l.scenarios, l.features()))
	return summary, errors.Join(l.failures...)
}

type linter struct {
	scenarios []*scenario.Scenario
	targets   []format.Document
	failures  []error
}

// features lists those that the targets name.
func (l *linter) features() []string {
	var names []string
	for _, document := range l.targets {
		for _, feature := range document.At("features").Items() {
			names = append(names, feature.At("name").String())
		}
	}
	return names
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
func documentsOf(file string) []format.Document {
	documents, _ := format.ReadFile(file)
	return documents
}

func (l *linter) takeTarget(documents []format.Document) bool {
	document, isTarget := scenario.TargetIn(documents)
	if isTarget {
		l.targets = append(l.targets, document)
	}
	return isTarget
}

func (l *linter) readFolder(root string) {
	contents, err := scenario.Survey(os.DirFS(root), root)
	l.targets = append(l.targets, contents.Targets...)
	l.add(contents.Scenarios, err)
}
