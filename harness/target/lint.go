package target

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Lint finds what is wrong with a target file, without its engine. A scenario or a feature that
// none of scenarios has is a slip only if it is near one, as it may belong to a vendor's own fixtures.
func Lint(document format.Document, scenarios []*scenario.Scenario) error {
	file, options := document.Position().File, Options{}
	if document.At("version").IsNull() {
		// The command line will give one.
		options.Version = "v0.0.0"
	}
	if slices.Contains(builtinNames(), file) {
		file = "./" + file
	}
	_, err := Load(file, options)
	var problems format.Problems
	overlay := document.At("overlay")
	for _, misfit := range append(schema.Named("Spec").Check(overlay.At("spec")), schema.Named("core.v1.Container").Check(overlay.At("container"))...) {
		problems = append(problems, misfit.Problem)
	}
	var ids, features []string
	for _, s := range scenarios {
		ids, features = append(ids, s.ID), append(features, s.Features...)
	}
	findSlips(document.At("knownFailures"), "scenario", ids, "there is no scenario %q%s", &problems)
	findSlips(document.At("features"), "name", features, "no scenario needs the feature %q%s", &problems)
	findMissingSources(document, &problems)
	return errors.Join(err, problems.Err())
}

func findSlips(list format.Document, key string, known []string, message string, problems *format.Problems) {
	for _, entry := range list.Items() {
		if name := entry.At(key).String(); name != "" && !slices.Contains(known, name) {
			if near := format.Suggest(name, known); near != "" {
				problems.At(entry.At(key), message, name, near)
			}
		}
	}
}

func findMissingSources(document format.Document, problems *format.Problems) {
	start := document.At("start")
	sources := slices.Concat(start.At("manifests").Items(), start.At("install").Items(), start.At("helm", "valuesFiles").Items())
	if folder := start.At("kustomize"); !folder.IsNull() {
		sources = append(sources, folder)
	}
	if chart := start.At("helm", "chart"); strings.HasPrefix(chart.String(), ".") {
		sources = append(sources, chart)
	}
	for _, list := range document.At("setup").Entries() {
		sources = append(sources, list.Items()...)
	}
	for _, controller := range []string{"local", "deployment"} {
		for _, setting := range document.At("start", controller, "settings").Entries() {
			sources = append(sources, setting.At("manifests").Items()...)
		}
	}
	for _, source := range sources {
		name := source.String()
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(source.Position().File), name)
		}
		if _, err := os.Stat(name); err != nil && !strings.Contains(source.String(), "${") {
			problems.At(source, "the manifests cannot be read: %v", err)
		}
	}
}
