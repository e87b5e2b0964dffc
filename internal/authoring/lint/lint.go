// Package lint checks scenario and target files without running anything.
package lint

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/target"
	"github.com/wfconform/wfconform/internal/run"
	"github.com/wfconform/wfconform/suites"
)

// Paths checks files and folders. It returns every problem, or else says what it read, after a note on each field that only the older lines have.
func Paths(paths []string) (string, error) {
	if err := scenario.CheckRuleList(); err != nil {
		return "", err
	}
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
	return l.notes() + summary, errors.Join(l.failures...)
}

type linter struct {
	scenarios []*scenario.Scenario
	targets   []format.Document
	failures  []error
}

func (l *linter) notes() (lines string) {
	for _, s := range l.scenarios {
		documents, _ := format.Parse(s.ID, s.Source) // It has been read once.
		for _, document := range documents {
			for _, field := range schema.Outdated(document) {
				lines += fmt.Sprintf("Note on %s, line %d: %s.\n", format.OneLine(s.ID), field.Position.Line, field.Message)
			}
		}
	}
	return lines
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

func (l *linter) read(name string) {
	contents, err := contentsOf(name)
	l.scenarios, l.targets = append(l.scenarios, contents.Scenarios...), append(l.targets, contents.Targets...)
	l.failures = append(l.failures, err)
}

func contentsOf(name string) (scenario.Contents, error) {
	info, err := os.Stat(name)
	if err == nil && info.IsDir() {
		return scenario.Survey(os.DirFS(name), name)
	}
	// Looking into a pipe would use it up.
	if err == nil && info.Mode().IsRegular() {
		documents, _ := format.ReadFile(name) // The scenario's reader says why a file cannot be read.
		if document, isTarget := scenario.TargetIn(documents); isTarget {
			return scenario.Contents{Targets: []format.Document{document}}, nil
		}
	}
	scenarios, err := scenario.LoadPath(name)
	return scenario.Contents{Scenarios: scenarios}, err
}
