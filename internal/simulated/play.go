package simulated

import (
	"context"
	"errors"
	"fmt"

	"github.com/wfconform/wfconform/engine/core"
	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/internal/harness/runner"
)

// Play is [runner.Play] in a new world, with the scenario's stubs. Plays may run concurrently.
//
// A play in which the shell had to assume something is spoiled, as a real cluster might differ.
// One in which the engine panics, or runs into a limit of the world, counts against the engine.
func Play(ctx context.Context, script runner.Script) *history.History {
	return play(ctx, script, world.Options{Reconcile: core.Reconcile}, func(*world.World) {})
}

type reconciler = func(core.Input) (core.Result, error)

func play(ctx context.Context, script runner.Script, options world.Options, prepare func(*world.World)) *history.History {
	var assumption string
	options.Settings, _ = Settings(script.Scenario) // Venue.Lacks has reported a bad one
	options.Stub, options.Reconcile = NewStubs(script.Scenario.Stubs).For, guarded(options.Reconcile)
	options.OnNote = func(note world.Note) {
		if note.Kind == world.NoteAssumption && assumption == "" {
			assumption = fmt.Sprintf("the simulated cluster had to assume, for %s, that %s", note.Node, note.Text)
		}
	}
	stage := NewStage(options)
	defer stage.World.Close()
	prepare(stage.World)
	h := runner.Play(ctx, stage, script)

	stop, halt := h.Events[len(h.Events)-1].Stop, stage.World.Err()
	_, limited := errors.AsType[*world.LimitError](halt)
	switch {
	case errors.Is(halt, runner.ErrCrashed):
		*stop = history.Stop{Cause: history.Crashed, Detail: halt.Error()}
	case assumption != "":
		*stop = history.Stop{Cause: history.Spoiled, Detail: assumption}
	case limited:
		*stop = history.Stop{Cause: history.Overran, Detail: "the simulation " + halt.Error()}
	}
	return h
}

func guarded(reconcile reconciler) reconciler {
	return func(in core.Input) (result core.Result, err error) {
		defer func() {
			if r := recover(); r != nil {
				err = fmt.Errorf("%w: panic: %v", runner.ErrCrashed, r)
			}
		}()
		return reconcile(in)
	}
}
