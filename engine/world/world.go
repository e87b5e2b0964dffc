// Package world runs the reference engine on a virtual clock, against a virtual kubelet.
//
// A world has one namespace and one node. Its steps are interpreted, never run: it starts no process and uses
// no file or network of the host. The same calls always give the same revisions. It is not safe for concurrent
// use, and does nothing between calls to [World.Step].
//
// Objects go in and come out as JSON. Structs may gain fields, so name the fields of a literal. The wording of
// notes and errors may change.
package world

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	virtual "github.com/wfconform/wfconform/engine/internal/world"
	"github.com/wfconform/wfconform/internal/enginehook"
)

// Options configure a world. The zero value is usable.
type Options struct {
	Limits Limits
	// Settings are the controller's, as a scenario writes them: parallelism, failedPodRestart, transientErrorPattern and podNames.
	Settings map[string]string
	// Lenient assumes that the cluster has whatever a pod asks for: a matching node, a ConfigMap, a Secret,
	// an image, storage. Default: the pod stays Pending without it, or the engine refuses the field.
	Lenient bool
	// Stub is asked once for each pod, when main starts, or for each container of a set.
	// Nil, or a nil answer, interprets the command.
	Stub func(Node) *Stub
	// OnRevision is told of every write, in order.
	OnRevision func(Revision)
	// OnNote is told why things happen.
	OnNote func(Note)
}

// Stub stands in for the command of one pod. A signal ends it as it would end `sleep`.
type Stub struct {
	Duration time.Duration
	ExitCode int
	// OOM ends the container as OOMKilled instead.
	OOM bool
	// Result is the standard output. Default: unknown.
	Result *string
	// Outputs are the output parameters, by name. One that is left out is unknown.
	Outputs map[string]string
}

// World is a cluster with the reference engine in it.
type World struct {
	ctx   context.Context
	inner *virtual.World
}

// New returns an empty world, which halts when ctx ends. Close it when done. Only a bad setting is an error.
func New(ctx context.Context, options Options) (*World, error) {
	chosen := virtual.Options{Limits: virtual.Limits(options.Limits), Lenient: options.Lenient}
	for _, name := range slices.Sorted(maps.Keys(options.Settings)) {
		if err := chosen.Settings.Set(name, options.Settings[name]); err != nil {
			return nil, fmt.Errorf("the setting %s: %w", name, err)
		}
	}
	if options.Stub != nil {
		chosen.Stub = func(wf *api.Workflow, node api.Node) *virtual.Stub {
			return (*virtual.Stub)(options.Stub(nodeOf(wf, &node)))
		}
	}
	if options.OnRevision != nil {
		chosen.OnRevision = func(revision virtual.Revision) { options.OnRevision(revisionOf(revision)) }
	}
	if options.OnNote != nil {
		chosen.OnNote = func(note virtual.Note) { options.OnNote(noteOf(note)) }
	}
	w := &World{ctx: ctx}
	w.hook(&chosen, enginehook.Of(ctx))
	w.inner = virtual.New(chosen)
	return w, nil
}

// Close frees the steps that are still running, and ends the world.
func (w *World) Close() { w.inner.Close() }

// Now reads the virtual clock.
func (w *World) Now() time.Time { return w.inner.Now() }

// After calls do from the Step that reaches d from now.
func (w *World) After(d time.Duration, do func()) { w.inner.After(d, do) }

// Step moves the clock to the next event and handles it. It returns false if nothing more
// will happen by itself, or if the world has halted.
func (w *World) Step() bool { return w.alive() && w.inner.Step() }

// StepBefore is like Step, but if nothing happens until t it moves the clock there and returns false.
func (w *World) StepBefore(t time.Time) bool { return w.alive() && w.inner.StepBefore(t) }

func (w *World) alive() bool {
	err := w.ctx.Err()
	if err != nil {
		w.Halt(err)
	}
	return err == nil
}

// Halt stops the world for good. The first cause is kept.
func (w *World) Halt(cause error) { w.inner.Halt(cause) }

// Err says why the world has halted, or is nil. See [LimitError] and [ErrCrashed].
func (w *World) Err() error {
	err := w.inner.Err()
	if limit, ok := errors.AsType[*virtual.LimitError](err); ok {
		return &LimitError{Limit: string(limit.Limit), text: limit.Error()}
	}
	return err
}
