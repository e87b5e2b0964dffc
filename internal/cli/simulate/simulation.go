package simulate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/harness/scenario/rules"
	"github.com/wfconform/wfconform/internal/simulation"
)

// dryRun is one run of a request, and all that is kept of it.
type dryRun struct {
	*request
	world   *world.World
	start   time.Time
	stubbed *simulation.Stubs
	rules   rules.List
	// spokenFor says, by name, whether a node's latest pod took a stub.
	spokenFor map[string]bool
	// needed are the unknown outputs that a template refers to.
	needed []world.Note
	// acted counts the timed actions whose time has come.
	acted int
	// limited says that a limit of the world ended the run.
	limited bool

	// workflows are in the order of their creation.
	workflows []*record
	timeline  []world.Note
	// history and verdict are set for a scenario, and for one with expectations.
	history *history.History
	verdict *judge.Verdict
	// outcome is the command's error.
	outcome error
}

func newSimulation(r *request) *dryRun {
	return &dryRun{request: r, stubbed: simulation.NewStubs(r.stubs), spokenFor: map[string]bool{}}
}

// run returns an error only if there is nothing to show.
func (s *dryRun) run(ctx context.Context) (err error) {
	if s.rules, err = rules.BuiltIn(); err != nil {
		return err
	}
	options := world.Options{Lenient: true, Limits: s.limits, Stub: s.stub, OnRevision: s.observe, OnNote: s.hear}
	var stage *simulation.Stage
	if s.scenario == nil {
		s.world, err = world.New(ctx, options)
	} else {
		options.Settings = s.scenario.Settings
		if stage, err = simulation.NewStage(ctx, options); err == nil {
			s.world = stage.World
		}
	}
	if err != nil {
		return err
	}
	defer s.world.Close()
	s.start = s.world.Now()
	for _, timed := range s.actions {
		// At time 0 the workflow is yet to be created.
		s.world.After(max(timed.at, time.Microsecond), func() { s.act(timed) })
	}
	if stage != nil {
		s.play(ctx, stage)
	} else if err := s.submit(); err != nil {
		return err
	}
	if s.verdict == nil && len(s.workflows) > 0 {
		for s.world.Step() {
			continue
		}
	}
	for _, note := range s.doubts() {
		s.record(note.Workflow).doubt(note)
	}
	if s.outcome = s.conclude(); len(s.workflows) == 0 {
		return s.outcome
	}
	return context.Cause(ctx)
}

func (s *dryRun) submit() error {
	for i, manifest := range s.manifests {
		encoded, err := manifest.MarshalJSON()
		if err == nil {
			_, err = s.world.Create(encoded)
		}
		if err != nil {
			return fmt.Errorf("%s: %s %s: %w", s.positions[i], manifest.GetKind(), manifest.GetName(), err)
		}
	}
	return nil
}

func (s *dryRun) play(ctx context.Context, stage *simulation.Stage) {
	// A user's workflow may compute its durations, and virtual time is free, so no silence is taken for a hang.
	patient := *s.scenario
	patient.Timeout = cmp.Or(patient.Timeout, scenario.Duration(s.limits.Time))

	s.history = play.Play(ctx, narrated{stage, s}, play.Script{
		Scenario: &patient, Manifests: s.manifests, Scale: 1, Reaction: time.Second, Silence: time.Duration(patient.Timeout),
	})
	if !s.scenario.Expect.Empty() {
		if len(s.doubts()) > 0 {
			*s.history.Events[len(s.history.Events)-1].Stop = history.Stop{Cause: history.Spoiled, Detail: restsOnAssumptions}
		}
		s.verdict = new(judge.Judge(s.scenario, s.history, judge.Options{}))
	}
}

// narrated puts a scenario's actions on the timeline.
type narrated struct {
	*simulation.Stage
	s *dryRun
}

func (n narrated) Perform(ctx context.Context, verb, workflow string, options []scenario.Option) error {
	n.s.narrate(workflow, describeAction(verb, options))
	return n.Stage.Perform(ctx, verb, workflow, options)
}

func (s *dryRun) narrate(workflow, request string) {
	s.timeline = append(s.timeline, world.Note{Workflow: workflow, Decision: world.Decision{Time: s.world.Now(), Text: "the user asks to " + request}})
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

func (s *dryRun) record(name string) *record {
	for _, r := range s.workflows {
		if r.Name == name {
			return r
		}
	}
	s.workflows = append(s.workflows, &record{Workflow: &world.Workflow{}})
	return s.workflows[len(s.workflows)-1]
}

func (s *dryRun) observe(revision world.Revision) {
	if revision.Workflow != nil {
		s.record(revision.Workflow.Name).update(revision)
	}
}

func (s *dryRun) hear(note world.Note) {
	s.timeline = append(s.timeline, note)
	switch {
	case note.Kind == world.NoteUnsupported:
		s.world.Halt(errors.New(note.Text))
	case s.specs.Need(note):
		s.needed = append(s.needed, note)
		s.world.Halt(errOutputNeeded)
	}
}
