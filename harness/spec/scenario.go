package spec

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/scenario"
)

var idPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*(/[a-z0-9][a-z0-9-]*)*$`)

// Scenarios checks the specs as strictly as files are checked, and reports all their problems at once.
func (t Tree) Scenarios() ([]*scenario.Scenario, error) {
	var scenarios []*scenario.Scenario
	var failures []error
	taken := map[string]bool{}
	for _, spec := range t {
		s, err := spec.check(part{})
		if err == nil {
			s, err = scenario.Compile(s)
		}
		switch {
		case !idPattern.MatchString(spec.ID):
			err = errors.New("its names must be of lower-case letters, digits and dashes")
		case taken[spec.ID]:
			err = errors.New("another spec has that id")
		case spec.body == nil:
			err = errors.New("it has no body")
		}
		if taken[spec.ID] = true; err != nil {
			failures = append(failures, fmt.Errorf("%s:%d: the spec %s: %w", path.Base(spec.File), spec.Line, spec.ID, err))
			continue
		}
		s.Go.Body = spec.run
		scenarios = append(scenarios, s)
	}
	return scenarios, errors.Join(failures...)
}

// fields are those of a step or an expectation, as a scenario file has them.
type fields = map[string]any

// part is some of what a body does, in the words of a scenario file.
type part struct {
	Steps  []fields `json:"steps,omitempty"`
	Expect fields   `json:"expect,omitempty"`
}

// document is the Scenario document of a spec.
type document struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Title      string `json:"title"`
	Given
	Go scenario.GoSpec `json:"go"`
	part
}

// manifestsFile is the name in the positions of a spec's manifests.
const manifestsFile = "manifests"

// check reads the spec as a scenario, with a part of its body. So a misspelt node, mark or fault is caught
// by the rules that catch it in a file, and does not become a wait in vain for which the engine is blamed.
func (s Spec) check(part part) (*scenario.Scenario, error) {
	head, err := format.From(document{
		APIVersion: scenario.APIVersion, Kind: scenario.Kind, Title: s.title, Given: s.given, part: part,
		Go: scenario.GoSpec{File: path.Base(s.File), Uses: s.given.Uses, Observes: s.given.Observes},
	})
	if err != nil {
		return nil, err
	}
	manifests, err := format.Parse(manifestsFile, []byte(s.given.Manifests))
	if err != nil {
		return nil, forAuthor(err)
	}
	checked, err := scenario.FromDocuments(s.ID, append([]format.Document{head}, manifests...))
	return checked, forAuthor(err)
}

// forAuthor keeps only the positions in the manifests, as the author has seen no other document.
func forAuthor(err error) error {
	problems, hasPlaces := errors.AsType[format.Problems](err)
	if !hasPlaces {
		return err
	}
	messages := make([]string, len(problems))
	for i, problem := range problems {
		messages[i] = problem.Message
		if at := problem.Position; at.File == manifestsFile && at.Line > 0 {
			messages[i] = fmt.Sprintf("line %d of its manifests: %s", at.Line, problem.Message)
		}
	}
	return errors.New(strings.Join(messages, "; "))
}
