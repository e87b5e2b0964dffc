package simulation

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/play"
)

// Play is [play.Play] in a new world, with the scenario's stubs. Plays may run concurrently.
//
// A play in which the shell had to assume something, or that outgrew the world, is spoiled, as a real cluster might differ.
// One in which the engine panics, or never comes to rest, counts against the engine.
func Play(ctx context.Context, script play.Script) *history.History {
	return PlayWith(ctx, script, world.Options{})
}

// PlayWith is [Play] in a world with options of the caller's. The scenario gives the settings and the stubs.
func PlayWith(ctx context.Context, script play.Script, options world.Options) *history.History {
	return playOn(ctx, script, options, func(*world.World) {})
}

func playOn(ctx context.Context, script play.Script, options world.Options, prepare func(*world.World)) *history.History {
	var assumption string
	options.Settings, options.Stub = script.Scenario.Settings, NewStubs(script.Scenario.Stubs).For
	specs, observer := sync.OnceValue(func() Specs { return SpecsOf(script.Scenario.Manifests) }), options.OnNote
	options.OnNote = func(note world.Note) {
		if observer != nil {
			observer(note)
		}
		if assumption == "" && (note.Kind == world.NoteAssumption || note.Kind == world.NoteUnknownOutput && specs().Need(note)) {
			assumption = fmt.Sprintf("the simulated cluster had to assume, for %s, that %s", note.Node, note.Text)
		}
	}
	stage, err := NewStage(ctx, options)
	if err != nil { // a bad setting, which Cluster.Lacks reports beforehand
		return &history.History{Events: []history.Event{{Stop: &history.Stop{Cause: history.Spoiled, Detail: err.Error()}}}}
	}
	defer stage.World.Close()
	prepare(stage.World)
	h := play.Play(ctx, stage, script)

	stop, halt := h.Events[len(h.Events)-1].Stop, stage.World.Err()
	limit, limited := errors.AsType[*world.LimitError](halt)
	switch {
	case errors.Is(halt, world.ErrCrashed):
		*stop = history.Stop{Cause: history.Crashed, Detail: halt.Error()}
	case assumption != "":
		*stop = history.Stop{Cause: history.Spoiled, Detail: assumption}
	case limited && limit.Limit == world.RestlessLimit:
		*stop = history.Stop{Cause: history.Overran, Detail: "the simulation " + halt.Error()}
	case limited:
		*stop = history.Stop{Cause: history.Spoiled, Detail: "the simulation " + halt.Error() + ". Remedy: use --cluster embedded, which has no such limit"}
	}
	return h
}
