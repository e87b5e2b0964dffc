// Package world is the shell that runs the engine on a virtual clock, against a virtual kubelet.
// It works in the engine's own types. The exported package of the same name wraps it, and says what a world promises.
package world

import (
	"cmp"
	"math/rand/v2"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/world/internal/clock"
	"github.com/wfconform/wfconform/engine/internal/world/internal/memfs"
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
	// Settings are the controller's.
	Settings core.Settings
	// Lenient assumes that the cluster has whatever a pod asks for: a matching node, a ConfigMap,
	// a Secret. It also sets [core.Input.Simulation]. Default: the pod stays Pending without it.
	Lenient bool
	// Stub is asked once for each pod, when main starts, or for each container of a set. Nil, or a nil answer, interprets the command.
	Stub func(wf *api.Workflow, node api.Node) *Stub
	// OnRevision is told of every write, in order.
	OnRevision func(Revision)
	// OnNote is told why things happen.
	OnNote func(Note)
	// Reconcile is the engine. Default: [core.Reconcile].
	Reconcile func(core.Input) (core.Result, error)
	// OnWrite is called after each write of the engine's. It may call [World.RestartEngine], which ends the pass there.
	OnWrite func(Write)
	// LastActionFirst reverses the actions of each pass. A controller makes them side by side, so any may land first.
	LastActionFirst bool
}

// Revision is one state of a Workflow or a Pod. Nobody may change the object.
type Revision struct {
	Time     time.Time
	Workflow *api.Workflow
	Pod      *corev1.Pod
	Deleted  bool
}

// Note is a decision of the engine, or one of the world's own kinds.
type Note struct {
	core.Decision
	Workflow string
	// Container is the member of a set in which something was assumed.
	Container string
	// GlobalName is that of an unknown output, if it has one.
	GlobalName string
}

// The kinds of note that the world adds to the engine's.
const (
	// NoteAssumption is something that could not be simulated, and was taken for granted.
	NoteAssumption core.DecisionKind = "assumption"
	// NoteSignal is a signal sent to a container, with its cause.
	NoteSignal core.DecisionKind = "signal"
	// NoteUnknownOutput is an output that an assumed or stubbed program did not write. It is taken as empty, or as its default.
	NoteUnknownOutput core.DecisionKind = "unknown-output"
	// NoteOutput is the last thing that a failing container wrote.
	NoteOutput core.DecisionKind = "output"
	// NoteAbsent is a template or ConfigMap that the engine asked for, and the world lacks.
	NoteAbsent core.DecisionKind = "absent"
	// NoteDeleted is the engine deleting a workflow.
	NoteDeleted core.DecisionKind = "deleted"
)

// World is a cluster with the reference engine in it.
type World struct {
	options Options
	clock   *clock.Clock
	names   *rand.Rand
	version int

	workflows  map[string]*workflow
	pods       map[string]*pod
	templates  map[templateKey]*api.WorkflowTemplate
	configMaps map[string]*corev1.ConfigMap
	secrets    map[string]*corev1.Secret
	claims     map[string]*memfs.Volume

	// restart is set while the engine is down.
	restart *clock.Timer

	used usage
	err  error
}

// New returns an empty world. Close it when done.
func New(options Options) *World {
	if options.Start.IsZero() {
		options.Start = time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	if options.Reconcile == nil {
		options.Reconcile = core.Reconcile
	}
	options.Limits.Time = cmp.Or(options.Limits.Time, DefaultTimeLimit)
	options.Limits.Pods = cmp.Or(options.Limits.Pods, DefaultPodLimit)
	options.Limits.Attempts = cmp.Or(options.Limits.Attempts, DefaultAttemptLimit)
	return &World{
		options: options, clock: clock.New(options.Start), names: rand.New(rand.NewPCG(0, 1)),
		workflows: map[string]*workflow{}, pods: map[string]*pod{}, templates: map[templateKey]*api.WorkflowTemplate{},
		configMaps: map[string]*corev1.ConfigMap{}, secrets: map[string]*corev1.Secret{}, claims: map[string]*memfs.Volume{},
	}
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
	return w.err == nil && w.clock.Step()
}

// StepBefore is like Step, but if nothing happens until t it moves the clock there and returns false.
func (w *World) StepBefore(t time.Time) bool {
	if next, ok := w.clock.Next(); ok && !next.After(t) {
		return w.Step()
	}
	if w.err == nil {
		w.clock.Skip(t)
	}
	return false
}

// Halt stops the world for good. The first cause is kept.
func (w *World) Halt(cause error) {
	if w.err == nil {
		w.err = cause
	}
}

// Err says why the world has halted, or is nil. A limit gives a [*LimitError].
func (w *World) Err() error { return w.err }

func (w *World) note(workflow string, decision core.Decision) {
	w.tell(Note{Decision: decision, Workflow: workflow})
}

func (w *World) tell(note Note) {
	if note.Time = w.Now(); w.options.OnNote != nil {
		w.options.OnNote(note)
	}
}

func (w *World) emit(revision Revision) {
	if revision.Time = w.Now(); w.options.OnRevision != nil {
		w.options.OnRevision(revision)
	}
}
