package scenario

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
)

// nodeNames are the words of which the manifests let a node's name be made. How
// they are put together is the engine's doing, and so is for a run to judge.
type nodeNames struct {
	// steps holds tasks and the members of container sets too.
	steps, hooks, templates map[string]bool
	// partial is set if a template lies outside the file or a variable names a step, so that any name may come.
	partial bool
}

func (s *Scenario) nodeNames() nodeNames {
	names := nodeNames{steps: map[string]bool{}, hooks: map[string]bool{}, templates: map[string]bool{}}
	for _, manifest := range s.Manifests {
		names.add(s, manifest.Object)
	}
	for _, step := range s.Steps {
		if step.Patch != nil {
			names.add(s, step.Patch.Merge)
		}
	}
	names.partial = names.partial || len(names.templates) == 0
	return names
}

func (n *nodeNames) add(s *Scenario, object map[string]any) {
	visit(object, "", func(path string, parent map[string]any, key string) {
		var name string
		if key == "name" { // Any other value may be a whole template.
			name = fmt.Sprint(parent[key])
		}
		switch {
		case endsWithAny(path, ".steps.name", ".tasks.name", ".containers.name"):
			n.steps[name], n.partial = true, n.partial || strings.Contains(name, "{{")
		case endsWithAny(path, ".templates.name"):
			n.templates[name] = true
		case endsWithAny(path, ".hooks."+key):
			n.hooks[key] = true
		case endsWithAny(path, ".templateRef.name", ".workflowTemplateRef.name"):
			n.partial = n.partial || !slices.ContainsFunc(s.Manifests, func(m Manifest) bool { return m.Alias == "" && m.GetName() == name })
		}
	})
}

var (
	// suffix is an attempt's number or a loop's item, which may be any text without round brackets.
	suffix   = regexp.MustCompile(`\([^()]*\)`)
	position = regexp.MustCompile(`^\$[a-z0-9-]+|\[\d+\]`)
)

// fault says why no node can have the address, or returns "".
func (n nodeNames) fault(address string) string {
	for suffix.MatchString(address) {
		address = suffix.ReplaceAllString(address, "")
	}
	if n.partial {
		return ""
	}
	words := strings.Split(position.ReplaceAllString(address, ""), ".")
	for i, word := range words {
		switch afterHooks := i > 0 && words[i-1] == "hooks" && !n.steps["hooks"]; {
		case afterHooks && !n.hooks[word]:
			return fmt.Sprintf("no hook is named %q%s", word, format.Suggest(word, slices.Collect(maps.Keys(n.hooks))))
		case afterHooks, word == "", word == "onExit", n.steps[word], i > 0 && words[i-1] == "hooks" && n.hooks[word]:
		case word == "hooks" && i+1 < len(words):
		case n.hooks[word]:
			return fmt.Sprintf("%q is a hook, whose node is NAME.hooks.%[1]s, or NAME.onExit for `exit`", word)
		case n.templates[word]:
			return fmt.Sprintf("%q is a template, and nodes are named after steps and tasks; the entrypoint's is $%s", word, history.MainWorkflow)
		default:
			return fmt.Sprintf("no step or task is named %q%s", word, format.Suggest(word, append(slices.Collect(maps.Keys(n.steps)), "onExit")))
		}
	}
	return ""
}

// isTemplate reports an address by which a stub means a template, or one attempt of it.
func (n nodeNames) isTemplate(address string) bool {
	return n.templates[suffix.ReplaceAllString(address, "")]
}
