package scenario

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
)

// The kinds of wfconform's other documents, which may share a folder with scenarios.
const (
	targetKind = "Target"
	rulesKind  = "Rules"
)

// LoadPath reads a folder of scenarios, or one scenario file.
func LoadPath(name string) ([]*Scenario, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return Load(os.DirFS(name), name)
	}
	f := readFile(os.DirFS(filepath.Dir(name)), filepath.Base(name), name)
	s, err := f.scenario(f.id(), reading{})
	if err != nil {
		return nil, err
	}
	return []*Scenario{s}, nil
}

// Load reads every scenario in a folder and in those that it links to, sorted by id, and
// reports all problems at once. Messages call the folder root.
func Load(folder fs.FS, root string) ([]*Scenario, error) {
	contents, err := Survey(folder, root)
	if err == nil && len(contents.Scenarios) == 0 {
		err = noScenario(root)
	}
	return contents.Scenarios, err
}

func noScenario(root string) error {
	return fmt.Errorf("%s: there is no scenario file (.yaml, .yml or .json) in it", root)
}

// Contents is what a folder holds.
type Contents struct {
	Scenarios []*Scenario
	// Targets are the documents of its target files.
	Targets []format.Document
}

// Survey is Load for a folder that may hold only targets. A file is passed over for what it holds, never
// for its name: a report, a list of rules, or manifests with no Workflow that lie beside or below a target.
func Survey(folder fs.FS, root string) (Contents, error) {
	if err := CheckRuleList(); err != nil {
		return Contents{}, err
	}
	files, err := filesIn(folder, root)
	var contents Contents
	var homes []string
	files = slices.DeleteFunc(files, func(f file) bool {
		target, isTarget := TargetIn(f.documents)
		if isTarget {
			contents.Targets, homes = append(contents.Targets, target), append(homes, path.Dir(f.name))
		}
		return isTarget || len(f.documents) == 1 && f.documents[0].APIVersion() == APIVersion && f.documents[0].Kind() == rulesKind
	})
	files = slices.DeleteFunc(files, func(f file) bool { return f.servesTargetIn(homes) })
	if err == nil && len(files)+len(homes) == 0 {
		err = noScenario(root)
	}
	scenarios, unread := scenariosOf(files)
	if err = errors.Join(err, unread); err == nil {
		contents.Scenarios = slices.SortedFunc(slices.Values(scenarios), func(a, b *Scenario) int { return strings.Compare(a.ID, b.ID) })
	}
	return contents, err
}

// scenariosOf checks the files side by side, as every command waits for the whole suite.
func scenariosOf(files []file) ([]*Scenario, error) {
	scenarios, failures, taken := make([]*Scenario, len(files)), make([]error, len(files)), map[string]string{}
	var all sync.WaitGroup
	for i, f := range files {
		if other, isTaken := taken[f.id()]; isTaken {
			f.err = errors.Join(fmt.Errorf("%s: the scenario id %q is also that of %s", f.shown, f.id(), other), f.err)
		}
		taken[f.id()] = f.shown
		all.Go(func() { scenarios[i], failures[i] = f.scenario(f.id(), reading{}) })
	}
	all.Wait()
	return scenarios, errors.Join(failures...)
}

// TargetIn finds the Target among the documents of a file that is no scenario.
func TargetIn(documents []format.Document) (format.Document, bool) {
	i := slices.IndexFunc(documents, func(d format.Document) bool { return d.Kind() == targetKind })
	if i < 0 || slices.ContainsFunc(documents, isHead) {
		return format.Document{}, false
	}
	return documents[i], true
}

func filesIn(folder fs.FS, root string) (files []file, err error) {
	err = fs.WalkDir(format.FollowLinks(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		shown := filepath.Join(root, filepath.FromSlash(name))
		switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case entry.Type() == fs.ModeSymlink:
			files = append(files, file{name: name, shown: shown, err: fmt.Errorf("%s: the link leads nowhere", shown)})
		case format.IsDocumentFile(name) && !isReport(folder, name):
			files = append(files, readFile(folder, name, shown))
		}
		return nil
	})
	return files, err
}

var reportStart = regexp.MustCompile(`^\s*\{\s*"schemaVersion":`)

// isReport looks only at the start, as a report may be far larger than any scenario.
func isReport(folder fs.FS, name string) bool {
	if path.Base(name) != "report.json" {
		return false
	}
	opened, err := folder.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = opened.Close() }()
	start, _ := io.ReadAll(io.LimitReader(opened, 100))
	return reportStart.Match(start)
}

func readFile(folder fs.FS, name, shown string) file {
	opened, err := folder.Open(name)
	if err != nil {
		return file{name: name, shown: shown, err: fmt.Errorf("%s: %w", shown, err)}
	}
	defer func() { _ = opened.Close() }()
	f := read(shown, opened)
	f.name = name
	return f
}

func (f file) id() string { return strings.TrimSuffix(f.name, path.Ext(f.name)) }

// servesTargetIn reports manifests that a target in one of the folders may install.
func (f file) servesTargetIn(homes []string) bool {
	belongsInScenario := func(d format.Document) bool {
		return d.APIVersion() == APIVersion || isHead(d) || CheckKind(d) != nil || d.Kind() == history.KindWorkflow
	}
	return len(f.documents) > 0 && !slices.ContainsFunc(f.documents, belongsInScenario) &&
		slices.ContainsFunc(homes, func(home string) bool { return home == "." || strings.HasPrefix(f.name, home+"/") })
}

// SuiteDigest identifies a suite by the ids and the files of its scenarios.
func SuiteDigest(suite []*Scenario) string {
	var texts [][]byte
	for _, s := range suite {
		texts = append(texts, []byte(s.ID), s.Source)
	}
	return format.Digest(texts...)
}
