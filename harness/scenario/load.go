package scenario

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/harness/history"
)

// reading says what a reader lets pass.
type reading struct {
	// saved allows what a later version may have saved: unknown fields, rules and nodes, and only advisory expectations.
	saved bool
	// withoutExpect allows `expect` to be left out.
	withoutExpect bool
}

// Parse reads one scenario file, which messages call file. It must assert something.
// It passes over unknown fields, rules and nodes, so that it can read what a later version saved.
func Parse(id, file string, data []byte) (*Scenario, error) {
	return read(file, bytes.NewReader(data)).scenario(id, reading{saved: true})
}

// ParseStrictly is Parse, and also refuses a field, rule, node or feature that is unknown, and a scenario that is only advisory.
func ParseStrictly(id, file string, data []byte) (*Scenario, error) {
	return read(file, bytes.NewReader(data)).scenario(id, reading{})
}

// FromDocuments builds a scenario from a Scenario document and manifests, which may come from several
// files. It is as strict as ParseStrictly, but `expect` may be left out.
func FromDocuments(id string, documents []format.Document) (*Scenario, error) {
	return file{shown: id, documents: documents}.scenario(id, reading{withoutExpect: true})
}

// file is a file as far as it could be read.
type file struct {
	// name is its path in a folder, and shown that in messages.
	name, shown string
	text        []byte
	documents   []format.Document
	err         error
}

func read(shown string, r io.Reader) file {
	f := file{shown: shown}
	if f.text, f.err = format.ReadText(shown, r); f.err == nil {
		f.documents, f.err = format.Parse(shown, f.text)
	}
	return f
}

func (f file) scenario(id string, how reading) (*Scenario, error) {
	if f.err != nil {
		return nil, f.err
	} else if len(f.documents) == 0 {
		return nil, fmt.Errorf("%s: the file is empty; it needs a Scenario document and a Workflow", f.shown)
	}
	s, problems := build(id, f.text, f.documents)
	if s != nil {
		if expect := f.documents[slices.IndexFunc(f.documents, isHead)].At("expect"); !expect.IsNull() || !how.withoutExpect {
			s.checkAsserts(expect, how.saved, &problems)
		}
	}
	if !how.saved {
		lint(s, f.documents, &problems)
	}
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
		problems.At(documents[0], "there is no document with `apiVersion: %s` and `kind: %s`%s", APIVersion, Kind, headHint(documents))
		return nil, problems
	}
	head := documents[index]
	if head.APIVersion() != APIVersion {
		problems.At(head.At("apiVersion"), "apiVersion is %q, and this wfconform reads %s", head.APIVersion(), APIVersion)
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
			problems.At(document.At("metadata", key), "the values of %s must be text", key)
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
	case !s.submits(history.MainWorkflow):
		manifest.Alias = history.MainWorkflow
	case !aliasPattern.MatchString(name) || slices.Contains(s.Aliases(), name):
		problems.Add(at, "a further Workflow needs a metadata.name of its own, in lower-case letters, digits and dashes")
	default:
		manifest.Alias = name
	}
	s.Manifests = append(s.Manifests, manifest)
}
