// Package world runs the reference engine on a virtual clock, against a virtual kubelet.
//
// A world has one namespace and one node. Its steps are interpreted, never run: it starts no process and uses
// no file or network of the host. The same calls always give the same revisions. It is not safe for concurrent
// use, and does nothing between calls to [World.Step].
package world

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/world/internal/clock"
	"github.com/wfconform/wfconform/engine/world/internal/memfs"
)

// Small delays keep cause before effect, and let the engine see each state of a pod.
const (
	engineDelay  = time.Millisecond
	kubeletDelay = 5 * time.Millisecond
)

// Options configure a world. The zero value is usable.
type Options struct {
	// Start is the first reading of the clock. Default: the start of 2030, UTC.
	Start  time.Time
	Limits Limits
	// Settings are the controller's, as a scenario writes them: parallelism, failedPodRestart, transientErrorPattern and podNames.
	Settings map[string]string
	// Lenient assumes that the cluster has whatever a pod asks for: a matching node, a ConfigMap, a Secret,
	// an image, storage. Default: the pod stays Pending without it.
	Lenient bool
	// Stub is asked once for each pod, when main starts, or for each container of a set. Nil, or a nil answer, interprets the command.
	Stub func(Node) *Stub
	// Remote is the S3 and HTTP servers that pods reach. Default: none, and what pods put in any store is kept in memory.
	Remote Remote
	// OnRevision is told of every write, in order.
	OnRevision func(Revision)
	// OnNote is told why things happen.
	OnNote func(Note)

	// Engine lets a test watch or disturb each pass. Default: [Reconcile].
	Engine Engine
	// OnWrite is called after each write of the engine's. It may call [World.RestartEngine], which ends the pass there.
	OnWrite func(Write)
	// LastActionFirst reverses the actions of each pass. A controller makes them side by side, so any may land first.
	LastActionFirst bool
	// EngineLag delays each pass, so that the engine may miss a state of a pod. Default: none.
	EngineLag time.Duration
	// PodLag is asked for how long each new pod waits before it starts. Default: none.
	PodLag func() time.Duration
}

// World is a cluster with the reference engine in it.
type World struct {
	ctx      context.Context
	options  Options
	settings core.Settings
	clock    *clock.Clock
	names    *rand.Rand
	// version counts the revisions of Workflows and their pods, and objectVersion those of all else.
	version, objectVersion int

	workflows map[string]*workflow
	pods      map[string]*pod
	objects   map[objectKey][]byte
	claims    map[string]*memfs.Volume

	buckets buckets
	// savedArtifacts has the places of all outputs. It is true for those that an assumed or stubbed program did not write.
	savedArtifacts map[string]bool

	// watchers wake the tasks that wait for an object to change.
	watchers map[objectKey][]func()

	// restart is set while the engine is down, and up is when it last came back.
	restart *clock.Timer
	up      time.Time
	crons   map[string]*cronJob

	used usage
	err  error
}

// New returns an empty world, which halts when ctx ends. Close it when done. Only a bad setting is an error.
func New(ctx context.Context, options Options) (*World, error) {
	var settings core.Settings
	for _, name := range slices.Sorted(maps.Keys(options.Settings)) {
		if err := settings.Set(name, options.Settings[name]); err != nil {
			return nil, fmt.Errorf("the setting %s: %w", name, err)
		}
	}
	if options.Start.IsZero() {
		options.Start = time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	if options.Engine == nil {
		options.Engine = Reconcile
	}
	if options.PodLag == nil {
		options.PodLag = func() time.Duration { return 0 }
	}
	options.Limits.Time = cmp.Or(options.Limits.Time, DefaultTimeLimit)
	options.Limits.Pods = cmp.Or(options.Limits.Pods, DefaultPodLimit)
	options.Limits.Attempts = cmp.Or(options.Limits.Attempts, DefaultAttemptLimit)
	return &World{
		ctx: ctx, options: options, settings: settings, clock: clock.New(options.Start), names: rand.New(rand.NewPCG(0, 1)),
		workflows: map[string]*workflow{}, pods: map[string]*pod{}, objects: map[objectKey][]byte{}, claims: map[string]*memfs.Volume{},
		savedArtifacts: map[string]bool{},
		crons:          map[string]*cronJob{},
	}, nil
}

// Close frees the steps that are still running, and ends the world.
func (w *World) Close() {
	for _, p := range w.pods {
		p.close()
	}
	w.Halt(errClosed)
}

// Now reads the virtual clock.
func (w *World) Now() time.Time { return w.clock.Now() }

// After calls do from the Step that reaches d from now.
func (w *World) After(d time.Duration, do func()) { w.clock.After(d, do) }

// Step moves the clock to the next event and handles it. It returns false if nothing more
// will happen by itself, or if the world has halted.
func (w *World) Step() bool {
	if next, ok := w.clock.Next(); ok && next.Sub(w.options.Start) > w.options.Limits.Time {
		w.Halt(&LimitError{Limit: TimeLimit, Text: w.options.Limits.Time.String() + " of virtual time"})
	}
	return w.alive() && w.clock.Step()
}

// StepBefore is like Step, but if nothing happens until t it moves the clock there and returns false.
func (w *World) StepBefore(t time.Time) bool {
	if next, ok := w.clock.Next(); ok && !next.After(t) {
		return w.Step()
	}
	if w.alive() {
		w.clock.Skip(t)
	}
	return false
}

func (w *World) alive() bool {
	w.Halt(w.ctx.Err())
	return w.err == nil
}

// Halt stops the world for good. The first cause is kept.
func (w *World) Halt(cause error) {
	if w.err == nil {
		w.err = cause
	}
}

// Err says why the world has halted, or is nil. See [LimitError] and [ErrCrashed].
func (w *World) Err() error { return w.err }
