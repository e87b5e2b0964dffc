package rules

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/fixtures"
	"github.com/wfconform/wfconform/harness/format"
)

// The type of a rule file's document.
const (
	apiVersion = "wfconform/v1"
	kind       = "Rules"
)

var idPattern = regexp.MustCompile(`^([A-Z]+)-\d\d$`)

// BuiltIn reads the rule list that is compiled into the program.
func BuiltIn() (List, error) { return load(fixtures.FS(), "fixtures") }

// load reads rules/*.yaml in a folder that messages call root, and reports all problems at once.
func load(folder fs.FS, root string) (List, error) {
	names, err := fs.Glob(folder, "rules/*.yaml")
	if err != nil {
		return nil, err
	}
	var list List
	var failures []error
	for _, name := range names {
		area, err := loadArea(folder, name, path.Join(root, name))
		list, failures = append(list, area), append(failures, err)
	}
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	slices.SortStableFunc(list, func(a, b Area) int { return cmp.Compare(rank(a.Name), rank(b.Name)) })
	return list, nil
}

// rank puts an area after those that it builds on. Areas not named here come last.
func rank(area string) int {
	order := []string{
		"node", "steps", "dag", "retry", "deadline", "hook", "ttl", "gc", "control", "sync", "template",
		"artifact", "artifactgc", "volume", "memo", "resource", "http", "cron", "invalid", "fault",
	}
	return slices.Index(append(order, area), area)
}

func loadArea(folder fs.FS, name, shown string) (Area, error) {
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return Area{}, fmt.Errorf("%s: %w", shown, err)
	}
	documents, err := format.Parse(shown, data)
	if err != nil {
		return Area{}, err
	}
	if len(documents) != 1 || documents[0].APIVersion() != apiVersion || documents[0].Kind() != kind {
		return Area{}, fmt.Errorf("%s: expected one document, with `apiVersion: %s` and `kind: %s`", shown, apiVersion, kind)
	}
	var file struct {
		APIVersion string `json:"apiVersion"`
		Kind       string `json:"kind"`
		Area
	}
	problems := documents[0].Decode(&file)
	file.Name = strings.TrimSuffix(path.Base(name), ".yaml")
	file.check(documents[0], &problems)
	slices.SortFunc(file.Rules, func(a, b Rule) int { return cmp.Compare(a.ID, b.ID) })
	return file.Area, problems.Err()
}

func (a Area) check(document format.Document, problems *format.Problems) {
	if a.Title == "" || len(a.Rules) == 0 {
		problems.At(document, "a rule file needs a title and rules")
	}
	prefix, seen := strings.ToUpper(a.Name), map[string]bool{}
	for i, rule := range a.Rules {
		at := document.At("rules").Item(i)
		if match := idPattern.FindStringSubmatch(rule.ID); match == nil || match[1] != prefix {
			problems.At(at.At("id"), "%q is not an id of this file, such as %s-01", rule.ID, prefix)
		} else if seen[rule.ID] {
			problems.At(at.At("id"), "a second rule %s", rule.ID)
		}
		seen[rule.ID] = true
		rule.check(at, problems)
	}
}

func (r Rule) check(at format.Document, problems *format.Problems) {
	if levels := []Level{Core, Extended, Advisory}; !slices.Contains(levels, r.Level) {
		problems.At(at.At("level"), "unknown level %q; it is one of %v", string(r.Level), levels)
	}
	if r.Text == "" {
		problems.At(at, "the rule needs a text")
	}
	if r.Argo != nil && (r.Argo.Versions == "" || r.Argo.Does == "") {
		problems.At(at.At("argo"), "argo needs `versions` and `does`")
	}
	if r.Argo != nil && slices.ContainsFunc(r.Argo.When, func(m Moment) bool { return m.Decision == "" || m.Defect == "" }) {
		problems.At(at.At("argo", "when"), "each entry of `when` needs a `defect` and a `decision`")
	}
}
