package simulate

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/internal/shellquote"
	"github.com/wfconform/wfconform/internal/simulated"
)

// stepName is the name of the step, task or hook behind a node, or "" for the entrypoint.
func stepName(workflow, node string) string {
	path := parenthesised.ReplaceAllString(simulated.Path(workflow, node), "")
	_, name, _ := strings.Cut(path[max(0, strings.LastIndexByte(path, '.')):], ".")
	return name
}

// needed reports whether any template refers to the output. The engine asks for a result only if one does.
func (s *simulation) needed(note world.Note) bool {
	parameter := note.Missing.Parameter
	if parameter == "" {
		return true
	}
	const open, shut = `(\.|\[\\?['"])`, `(\\?['"]\])?`
	member := func(name string) string { return open + regexp.QuoteMeta(name) + shut }
	// A loop's outputs can also be taken all at once.
	pattern := `(steps|tasks)` + member(stepName(note.Workflow, note.Node)) + `\.outputs\.parameters(` + member(parameter) + `[^\w-]|\s*\}\})`
	if global := note.Missing.GlobalName; global != "" {
		pattern += `|workflow\.outputs\.parameters` + member(global) + `[^\w-]`
	}
	return regexp.MustCompile(pattern).MatchString(s.source)
}

// stubAdvice names the flag that would supply a missing output.
func (s *simulation) stubAdvice(note world.Note) string {
	r, node := s.record(note.Workflow), note.Missing.Node
	address := cmp.Or(stepName(r.Name, node), r.template(node))
	field := "result"
	if note.Missing.Parameter != "" {
		field = "outputs." + note.Missing.Parameter
	}
	return "add " + shellquote.Join([]string{"--stub", address + "." + field + "=VALUE"})
}
