package world

import (
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

// Note says why something happened. It is a decision of the engine, or of one of the world's own kinds. Its wording may change.
type Note struct {
	Decision
	Workflow string
	// Container is the member of a set in which something was assumed.
	Container string
	// Child is the Workflow that a resource template has created.
	Child string
	// globalName is that of an unknown output, if it has one.
	globalName string
	// memoized says that an unknown output goes into a cache.
	memoized bool
}

// Decision has a note's time, kind, node and facts. It has no text if it is a detail that would clutter a timeline.
type Decision = decision.Decision

// The kinds of note that call for more than being shown.
const (
	NoteBackoff       = decision.Backoff       // the next attempt waits until At
	NoteError         = decision.Error         // a node cannot run as written
	NoteMissingOutput = decision.MissingOutput // the same, for want of an output
	NoteFinish        = decision.Finish        // with no node, the workflow has ended
	NoteIgnored       = decision.Note          // a field is accepted but has no effect
	NoteInvalid       = decision.Invalid       // the spec is invalid
	NoteUnsupported   = decision.Unsupported   // the spec uses what the engine does not implement

	NoteAbsent        decision.Kind = "absent"         // the engine asked for a template or ConfigMap that the world lacks
	NoteAssumption    decision.Kind = "assumption"     // something could not be simulated, and was taken for granted
	NoteUnknownOutput decision.Kind = "unknown-output" // an assumed or stubbed program wrote no such output, so it is taken as empty or as its default

	noteEvent decision.Kind = "event" // something befalls a pod or a workflow
)

// Output names an output of a template.
type Output struct {
	// Parameter is empty for outputs.result.
	Parameter, GlobalName string
	// Memoized says that any other step may get it from a cache.
	Memoized bool
}

// Output is the one that is missing. Call it only if the note's Missing is set.
func (n Note) Output() Output {
	return Output{Parameter: n.Missing.Parameter, GlobalName: n.globalName, Memoized: n.memoized}
}

// SaysUnsupported reports whether the message of a workflow or a node is the engine saying that it lacks a feature.
func SaysUnsupported(message string) bool {
	return strings.Contains(message, new(api.UnsupportedError).Error())
}

func (w *World) note(workflow string, d Decision) {
	w.tell(Note{Decision: d, Workflow: workflow})
}

func (w *World) tell(note Note) {
	if note.Time = w.Now(); w.options.OnNote != nil {
		w.options.OnNote(note)
	}
}
