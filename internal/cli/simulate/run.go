package simulate

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/harness/play"
	"github.com/wfconform/wfconform/harness/scenario"
	"github.com/wfconform/wfconform/internal/simulation"
)

// realTimeLimit is the last resort, for work that no limit of the world can interrupt.
const realTimeLimit = time.Minute

// dryRun is one run of a request, and all that is kept of it.
type dryRun struct {
	*request
	world   *world.World
	start   time.Time
	stubbed *simulation.Stubs
	// spokenFor says, by the names of a pod's node and of its own, whether a main container took a stub when it last ran.
	spokenFor map[string]map[string]bool
	// needed are the unknown outputs that a template refers to.
	needed []world.Note
	// acted counts the timed actions whose time has come.
	acted int
	// started counts the workflows of each CronWorkflow, and idleTicks the ticks that started none.
	started   map[string]int
	idleTicks int
	// limited says that a limit of the world ended the run.
	limited bool

	// workflows are in the order of their creation.
	workflows []*workflow
	timeline  []world.Note
	// stop says how a scenario's steps ended, and verdict is set if it has expectations.
	stop    history.Stop
	verdict *judge.Verdict
	// outcome is the command's error.
	outcome error
}

// run returns an error only if there is nothing to show.
func (s *dryRun) run(ctx context.Context) (err error) {
	options := world.Options{Start: s.epoch, Lenient: true, Limits: s.limits, Stub: s.stub, OnRevision: s.observe, OnNote: s.hear}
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
	awaitsTick := len(s.crons) > 0 && stage == nil
	if !awaitsTick {
		s.startClock()
	}
	if stage != nil {
		s.play(ctx, stage)
		s.suspend(s.crons...)
	} else if err := s.submit(); err != nil {
		return err
	}
	if s.verdict == nil && (len(s.workflows) > 0 || awaitsTick) {
		for s.world.Step() {
			continue
		}
	}
	for _, note := range s.doubts() {
		s.workflow(note.Workflow).doubt(note)
	}
	if s.outcome = s.conclude(); len(s.workflows) == 0 && (s.verdict == nil || len(s.crons) == 0) {
		return s.outcome
	}
	return context.Cause(ctx)
}

// startClock makes now the time 0 of the timeline and of the user's actions.
func (s *dryRun) startClock() {
	s.start = s.world.Now()
	for _, timed := range s.actions {
		// At time 0 the workflow is yet to be created.
		s.world.After(max(timed.at, time.Microsecond), func() { s.act(timed) })
	}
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

	h := play.Play(ctx, narrated{stage, s}, play.Script{
		Scenario: &patient, Manifests: s.manifests, Scale: 1, Reaction: time.Second, Silence: time.Duration(patient.Timeout),
	})
	stop := h.Events[len(h.Events)-1].Stop
	if !s.scenario.Expect.Empty() {
		if len(s.doubts()) > 0 {
			*stop = history.Stop{Cause: history.Spoiled, Detail: restsOnAssumptions}
		}
		s.verdict = new(judge.Judge(s.scenario, h, judge.Options{}))
	}
	s.stop = *stop
}

func (s *dryRun) workflow(name string) *workflow {
	for _, r := range s.workflows {
		if r.Name == name {
			return r
		}
	}
	s.workflows = append(s.workflows, &workflow{Workflow: &world.Workflow{}})
	return s.workflows[len(s.workflows)-1]
}

func (s *dryRun) observe(revision world.Revision) {
	if revision.Workflow != nil {
		s.workflow(revision.Workflow.Name).update(revision)
	}
}

func (s *dryRun) hear(note world.Note) {
	s.timeline = append(s.timeline, note)
	s.followCron(note)
	switch {
	case note.Kind == world.NoteUnsupported:
		s.world.Halt(unsupportedError(note.Text))
	case s.specs.Need(note):
		s.needed = append(s.needed, note)
		s.world.Halt(errOutputNeeded)
	}
}

// simulateInTime gives up, even on a step that never yields, at the limit of real time.
func simulateInTime(ctx context.Context, r *request) (*dryRun, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, realTimeLimit, fmt.Errorf("no answer: stopped at the limit of %v of real time", realTimeLimit))
	defer cancel()
	s := &dryRun{request: r, stubbed: simulation.NewStubs(r.stubs), spokenFor: map[string]map[string]bool{}, stop: history.Stop{Cause: history.Played}}
	s.started = map[string]int{}
	done := make(chan error, 1)
	go func() { done <- s.run(ctx) }()
	select {
	case err := <-done:
		return s, err
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
