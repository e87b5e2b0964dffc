package simulate

import (
	"context"
	"fmt"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

// narrated puts a scenario's actions on the timeline.
type narrated struct {
	*simulation.Stage
	s *dryRun
}

func (n narrated) Perform(ctx context.Context, verb, name string, options []scenario.Option) error {
	n.s.narrate(name, describeAction(verb, options))
	return n.Stage.Perform(ctx, verb, name, options)
}

func (s *dryRun) narrate(name, request string) {
	s.timeline = append(s.timeline, world.Note{Workflow: name, Decision: world.Decision{Time: s.world.Now(), Text: "the user asks to " + request}})
}

func (s *dryRun) act(timed timedAction) {
	if s.acted++; len(s.workflows) == 0 { // a scenario has yet to submit it, or has failed to
		s.world.Halt(fmt.Errorf("cannot %s at %v: no Workflow has been created", timed.verb, timed.at))
		return
	}
	name := s.workflows[0].Name
	s.narrate(name, timed.text)
	if _, err := s.world.Act(timed.verb, name, timed.options); err != nil {
		s.world.Halt(fmt.Errorf("cannot %s at %v: %w", timed.verb, timed.at, err))
	}
}
