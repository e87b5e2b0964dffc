package scenario

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
)

// Parse reads one scenario file, which messages call file. It must assert something.
// It passes over unknown fields, rules and nodes, so that it can read what a later version saved.
func Parse(id, file string, data []byte) (*Scenario, error) { return parse(id, file, data, false) }

// ParseStrictly is Parse, and also refuses a field, rule, node or feature that is unknown, and a scenario that is only advisory.
func ParseStrictly(id, file string, data []byte) (*Scenario, error) {
	return parse(id, file, data, true)
}

func parse(id, file string, data []byte, strict bool) (*Scenario, error) {
	text, err := format.Text(file, data)
	if err != nil {
		return nil, err
	}
	documents, err := format.Parse(file, text)
	if err != nil {
		return nil, err
	}
	return fromFile(id, file, text, documents, strict)
}

func fromFile(id, file string, text []byte, documents []format.Document, strict bool) (*Scenario, error) {
	if len(documents) == 0 {
		return nil, fmt.Errorf("%s: the file is empty; it needs a Scenario document and a Workflow", file)
	}
	s, problems := build(id, text, documents)
	if s != nil {
		s.checkAsserts(documents[slices.IndexFunc(documents, isHead)].At("expect"), !strict, &problems)
	}
	if strict {
		lint(s, documents, &problems)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// FromDocuments builds a scenario from a Scenario document and manifests, which may come from several
// files. There must be at least one document. It is as strict as ParseStrictly, but `expect` may be left out.
func FromDocuments(id string, documents []format.Document) (*Scenario, error) {
	s, problems := build(id, nil, documents)
	if s != nil {
		if expect := documents[slices.IndexFunc(documents, isHead)].At("expect"); !expect.IsNull() {
			s.checkAsserts(expect, false, &problems)
		}
	}
	lint(s, documents, &problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// build returns as much of a scenario as can be read, which may be nil.
func build(id string, source []byte, documents []format.Document) (*Scenario, format.Problems) {
	var problems format.Problems
	index := slices.IndexFunc(documents, isHead)
	if index < 0 {
		problems.Add(documents[0].Position(), "there is no document with `apiVersion: %s` and `kind: %s`%s", APIVersion, Kind, headHint(documents))
		return nil, problems
	}
	head := documents[index]
	if head.APIVersion() != APIVersion {
		problems.Add(head.At("apiVersion").Position(), "apiVersion is %q, and this wfconform reads %s", head.APIVersion(), APIVersion)
		return nil, problems
	}
	s := &Scenario{ID: id, Source: source}
	problems = head.Decode(s)
	for i, document := range documents {
		if i != index {
			s.addManifest(document, &problems)
		}
	}
	(&checker{Scenario: s, problems: &problems, marks: map[string]bool{}}).check(head)
	if s.Go != nil {
		s.addSampleSteps(head.At("go", "uses"), &problems)
	}
	return s, problems
}

func (s *Scenario) addManifest(document format.Document, problems *format.Problems) {
	at := document.Position()
	object, err := schema.ReadManifest(document)
	if err != nil {
		problems.Add(at, "a manifest needs an apiVersion and a kind")
		return
	}
	manifest := Manifest{Unstructured: object}
	name := manifest.GetName()
	if name == "" {
		name = strings.TrimSuffix(manifest.GetGenerateName(), "-")
	}
	for _, key := range []string{"labels", "annotations"} {
		// One such value would make the rest unreadable, and so drop them all.
		if _, _, err := unstructured.NestedNullCoercingStringMap(object.Object, "metadata", key); err != nil {
			problems.Add(document.At("metadata", key).Position(), "the values of %s must be text", key)
		}
	}
	switch kind := document.Kind(); {
	case kind == Kind:
		problems.Add(at, "a second Scenario document: one file is one scenario")
		return
	case kind != history.KindWorkflow:
		if manifest.GetName() == "" {
			problems.Add(at, "a %s needs metadata.name", kind)
		}
	case !slices.Contains(s.Aliases(), history.MainWorkflow):
		manifest.Alias = history.MainWorkflow
	case !aliasPattern.MatchString(name) || slices.Contains(s.Aliases(), name):
		problems.Add(at, "a further Workflow needs a metadata.name of its own, in lower-case letters, digits and dashes")
	default:
		manifest.Alias = name
	}
	s.Manifests = append(s.Manifests, manifest)
}
