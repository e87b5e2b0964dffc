package simulate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/internal/simulation"
)

// errOutputNeeded halts the world, as what followed would rest on a made-up value.
var errOutputNeeded = errors.New("a later step needs an output that nothing supplies")

// stubAdvice names the flags that would supply missing outputs.
func (s *dryRun) stubAdvice(notes ...world.Note) string {
	var settings []string
	for _, note := range notes {
		r, node := s.workflow(note.Workflow), note.Missing.Node
		address := cmp.Or(simulation.StepName(r.Name, node), world.FindNode(r.Workflow, node).Template())
		settings = append(settings, address+"."+simulation.StubField(note.Output())+"=VALUE")
	}
	return "add " + stubFlags(settings)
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
