package target

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/programs"
)

// Variables are the values of `${name}` in a target's commands, paths and manifests.
type Variables map[string]string

var reference = regexp.MustCompile(`\$\{(\w+)\}`)

// fill leaves other references alone, since a manifest or a command may hold a shell script.
func (v Variables) fill(text string) string {
	return reference.ReplaceAllStringFunc(text, func(match string) string {
		if value, isSet := v[match[2:len(match)-1]]; isSet {
			return value
		}
		return match
	})
}

// file fills in a path, in which every reference must be known. One of wfconform's programs must be the right one.
func (t *Target) file(path string, more Variables) (string, error) {
	if fetched, isFetched := t.fetchedAt(path); isFetched {
		return fetched, nil
	}
	variables := merge(t.variables, more)
	for _, match := range reference.FindAllStringSubmatch(path, -1) {
		if _, isSet := variables[match[1]]; isSet {
			continue
		}
		if match[1] == "engineDir" {
			return "", fmt.Errorf("the target %s needs %s: give --engine-dir, or `engineDir` in a target file", t.Name, path)
		}
		return "", fmt.Errorf("the target %s uses the unknown variable %s in %s", t.Name, match[0], path)
	}
	filled := Variables(variables).fill(path)
	if name, inBin := strings.CutPrefix(path, "${bin}/"); inBin && slices.Contains(programs.Others(), name) {
		return filled, programs.Check(filled)
	}
	return filled, nil
}

// editTexts returns a copy of a decoded object, in which each text is edited.
func editTexts(object map[string]any, edit func(string) string) map[string]any {
	edited := maps.Clone(object)
	for key, value := range edited {
		edited[key] = editValue(value, edit)
	}
	return edited
}

func editValue(value any, edit func(string) string) any {
	switch value := value.(type) {
	case string:
		return edit(value)
	case map[string]any:
		return editTexts(value, edit)
	case []any:
		edited := make([]any, len(value))
		for i, item := range value {
			edited[i] = editValue(item, edit)
		}
		return edited
	}
	return value
}
