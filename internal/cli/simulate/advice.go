package simulate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/format/schema"
	"github.com/wfconform/wfconform/internal/simulation"
)

// errOutputNeeded halts the world, as what followed would rest on a made-up value.
var errOutputNeeded = errors.New("a later step needs an output that nothing supplies")

// stubAdvice names the flags that would supply missing outputs.
func (s *dryRun) stubAdvice(notes ...world.Note) string {
	var settings []string
	for _, note := range notes {
		r, node := s.workflow(note.Workflow), note.Missing.Node
		address := simulation.StepName(r.Name, node)
		if template := world.FindNode(r.Workflow, node).Template(); address == "" || template != "" && !s.specs.Has(address) {
			address = template // The entrypoint has no step, and a computed name would be taken for a slip.
		}
		settings = append(settings, address+"."+simulation.StubField(note.Output())+"=VALUE")
	}
	return "add " + stubFlags(settings)
}

// missingOutputAdvice says what would supply an output that the engine missed, or returns "". A stub helps only where a pod takes it.
func (s *dryRun) missingOutputAdvice(note world.Note) string {
	r, name := s.workflow(note.Workflow), note.Missing.Node
	for _, n := range r.Status.Nodes {
		if n.Type == "Pod" && strings.HasPrefix(n.Name, name) && simulation.WithoutItems(n.Name[len(name):]) == "" {
			return "to supply the missing output, " + s.stubAdvice(note)
		}
	}
	switch producer := world.FindNode(r.Workflow, name); {
	case producer.Phase == "Skipped" || producer.Phase == "Omitted":
		remedy := "read its result in an expression with a fallback, after ??"
		if parameter := note.Missing.Parameter; parameter != "" {
			remedy = "give its output " + parameter + " a valueFrom.default"
		}
		return fmt.Sprintf("%s did not run (%s), so no stub can supply its output: make it run, or %s", r.label(name), producer.Message, remedy)
	case producer.Type == "Suspend" && note.Missing.Parameter != "":
		return "to supply the missing output, resume " + r.label(name) + " with --output-parameter " + note.Missing.Parameter + "=VALUE"
	}
	return ""
}

// resumeAdvice names the flag that resumes a workflow, with the outputs that its waiting nodes cannot do without.
func (r *workflow) resumeAdvice() string {
	var outputs []string
	for _, node := range r.Status.Nodes {
		if node.Type != "Suspend" || node.Phase.Finished() || node.Outputs == nil {
			continue
		}
		for _, p := range node.Outputs.Parameters {
			if p.Value == nil && p.ValueFrom != nil && p.ValueFrom.Default == nil {
				outputs = append(outputs, " --output-parameter "+p.Name+"=VALUE")
			}
		}
	}
	slices.Sort(outputs)
	return ", and nobody resumes it: add --at 'TIME resume" + strings.Join(slices.Compact(outputs), "") + "'"
}

// unsupportedError halts the world with the engine's words for the fields that it lacks.
type unsupportedError string

func (e unsupportedError) Error() string { return string(e) }

// slipsIn points at those of the refused fields that Argo lacks too, since the engine cannot tell a slip from a feature.
func (r *request) slipsIn(refusal unsupportedError) (lines []string) {
	for _, document := range r.documents {
		for _, misfit := range schema.CheckManifest(document) {
			if regexp.MustCompile(`\.` + regexp.QuoteMeta(misfit.Field) + `(,|$)`).MatchString(string(refusal)) {
				lines = append(lines, printable(format.Problems{misfit.Problem}.Error()))
			}
		}
	}
	return lines
}

func stubFlags(settings []string) string {
	var words []string
	for _, setting := range settings {
		if !slices.Contains(words, setting) {
			words = append(words, "--stub", setting)
		}
	}
	return format.ShellLine(words)
}
