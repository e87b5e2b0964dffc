package spec

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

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
	Steps  []fields `yaml:"steps,omitempty"`
	Expect fields   `yaml:"expect,omitempty"`
}

// document is the Scenario document of a spec.
type document struct {
	APIVersion string `yaml:"apiVersion"`
	Kind       string `yaml:"kind"`
	Title      string `yaml:"title"`
	Given      Given  `yaml:",inline"`
	Go         struct {
		File     string   `yaml:"file"`
		Uses     []string `yaml:"uses,omitempty,flow"`
		Observes []string `yaml:"observes,omitempty,flow"`
	} `yaml:"go"`
	Part part `yaml:",inline"`
}

// check writes the spec as a scenario file, with a part of its body, and reads that. So a misspelt node, mark or
// fault is caught by the rules that catch it in a file, and does not become a wait in vain for which the engine is blamed.
func (s Spec) check(part part) (*scenario.Scenario, error) {
	head := document{APIVersion: scenario.APIVersion, Kind: scenario.Kind, Title: s.title, Given: s.given, Part: part}
	head.Go.File, head.Go.Uses, head.Go.Observes = path.Base(s.File), s.given.Uses, s.given.Observes
	var file bytes.Buffer
	encoder := yaml.NewEncoder(&file)
	encoder.SetIndent(2)
	if err := encoder.Encode(head); err != nil {
		return nil, err
	}
	file.WriteString("---\n")
	manifestsStart := bytes.Count(file.Bytes(), []byte("\n"))
	file.WriteString(s.given.Manifests)

	parsed, err := scenario.ParseStrictly(s.ID, "", file.Bytes())
	problems, hasPlaces := errors.AsType[format.Problems](err)
	if !hasPlaces {
		return parsed, err
	}
	// Of this file, the author has seen only the manifests.
	messages := make([]string, len(problems))
	for i, problem := range problems {
		messages[i] = problem.Message
		if line := problem.Position.Line - manifestsStart; line > 0 {
			messages[i] = fmt.Sprintf("line %d of its manifests: %s", line, problem.Message)
		}
	}
	return nil, errors.New(strings.Join(messages, "; "))
}
