package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/manifest"
	"github.com/wfconform/wfconform/internal/yamldoc"
)

// ruleList is the name, less its extension, of the rule list in a fixtures folder.
const ruleList = "rules"

// LoadPath reads a folder of scenarios, or one scenario file.
func LoadPath(name string) ([]*Scenario, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return Load(os.DirFS(name), name)
	}
	s, err := loadFile(os.DirFS(filepath.Dir(name)), filepath.Base(name), name)
	if err != nil {
		return nil, err
	}
	return []*Scenario{s}, nil
}

// Load reads every scenario in a folder, sorted by id, and reports all problems
// at once. Messages call the folder root.
func Load(folder fs.FS, root string) ([]*Scenario, error) {
	var scenarios []*Scenario
	var failures []error
	files := map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if ignored := strings.HasPrefix(entry.Name(), ".") || idOf(name) == ruleList; ignored && entry.IsDir() {
			return fs.SkipDir
		} else if ignored || entry.IsDir() || !yamldoc.IsDocumentFile(name) {
			return nil
		}
		shown := filepath.Join(root, filepath.FromSlash(name))
		if other, taken := files[idOf(name)]; taken {
			failures = append(failures, fmt.Errorf("%s: the scenario id %q is also that of %s", shown, idOf(name), other))
		}
		files[idOf(name)] = shown
		s, err := loadFile(folder, name, shown)
		scenarios, failures = append(scenarios, s), append(failures, err)
		return nil
	})
	if err := errors.Join(append(failures, err)...); err != nil {
		return nil, err
	}
	if len(scenarios) == 0 {
		return nil, fmt.Errorf("%s: there is no scenario file (.yaml, .yml or .json) in it", root)
	}
	slices.SortFunc(scenarios, func(a, b *Scenario) int { return strings.Compare(a.ID, b.ID) })
	return scenarios, nil
}

func idOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func loadFile(folder fs.FS, name, shown string) (*Scenario, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", shown, err)
	}
	defer func() { _ = file.Close() }()
	text, err := yamldoc.ReadText(shown, file)
	if err != nil {
		return nil, err
	}
	return ParseStrictly(idOf(name), shown, text)
}

// Parse reads one scenario file, which messages call file. It must assert something.
// It passes over unknown fields, rules and nodes, so that it can read what a later version saved.
func Parse(id, file string, data []byte) (*Scenario, error) { return parse(id, file, data, false) }

// ParseStrictly is Parse, and also refuses a field, rule or node that is unknown.
func ParseStrictly(id, file string, data []byte) (*Scenario, error) {
	return parse(id, file, data, true)
}

func parse(id, file string, data []byte, strict bool) (*Scenario, error) {
	text, err := yamldoc.Text(file, data)
	if err != nil {
		return nil, err
	}
	documents, err := yamldoc.Parse(file, text)
	if err != nil {
		return nil, err
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("%s: the file is empty; it needs a Scenario document and a Workflow", file)
	}
	s, problems := build(id, text, documents)
	if s != nil {
		s.checkAsserts(documents[slices.IndexFunc(documents, isHead)].At("expect"), &problems)
	}
	if strict {
		lint(s, documents, &problems)
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// FromDocuments builds a scenario from a Scenario document and manifests, which
// may come from several files. There must be at least one document.
func FromDocuments(id string, documents []yamldoc.Document) (*Scenario, error) {
	s, problems := build(id, nil, documents)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// build returns as much of a scenario as can be read, which may be nil.
func build(id string, source []byte, documents []yamldoc.Document) (*Scenario, yamldoc.Problems) {
	var problems yamldoc.Problems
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
	return s, problems
}

func (s *Scenario) addManifest(document yamldoc.Document, problems *yamldoc.Problems) {
	at := document.Position()
	object, err := manifest.Read(document)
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
