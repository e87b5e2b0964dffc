package simulate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/internal/shellquote"
	"github.com/wfconform/wfconform/internal/simulated"
)

// errOutputNeeded halts the world, as what followed would rest on a made-up value.
var errOutputNeeded = errors.New("a later step needs an output that nothing supplies")

// stubAdvice names the flags that would supply missing outputs.
func (s *simulation) stubAdvice(notes ...world.Note) string {
	var settings []string
	for _, note := range notes {
		r, node := s.record(note.Workflow), note.Missing.Node
		address := cmp.Or(simulated.StepName(r.Name, node), r.template(node))
		settings = append(settings, address+"."+simulated.StubField(*note.Missing)+"=VALUE")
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
	return shellquote.Join(words)
}
