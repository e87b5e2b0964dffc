package world

import (
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	virtual "github.com/wfconform/wfconform/engine/internal/world"
)

// Note says why something happened.
type Note struct {
	Time     time.Time
	Workflow string
	// Node is the node's name, or empty for the workflow as a whole.
	Node string
	// Container is set for an assumption in a member of a container set.
	Container string
	Kind      NoteKind
	// Text is a sentence without its full stop.
	Text string
	// Rule, if set, is the id of a rule on which Argo would have done something else here.
	Rule string
	// At, unless zero, is when a limit, a backoff or a TTL falls due.
	At time.Time
	// Missing, if set, is an output that was never produced.
	Missing *Output
}

// Output names an output of a node.
type Output struct {
	Node string
	// Parameter is empty for outputs.result. GlobalName is set only in a [NoteUnknownOutput].
	Parameter, GlobalName string
}

// NoteKind classifies notes. Take a kind that you do not know for [NoteEvent].
type NoteKind string

// The kinds of note.
const (
	NoteEvent         NoteKind = "event"          // a decision of the engine, or something that befalls a pod
	NoteBackoff       NoteKind = "backoff"        // the next attempt waits until At
	NoteDiffers       NoteKind = "differs"        // it only names a Rule
	NoteIgnored       NoteKind = "ignored"        // a field is accepted but has no effect
	NoteUnsupported   NoteKind = "unsupported"    // the spec uses what the engine does not implement
	NoteAbsent        NoteKind = "absent"         // the engine asked for a template or ConfigMap that the world lacks
	NoteAssumption    NoteKind = "assumption"     // something could not be simulated, and was taken for granted
	NoteUnknownOutput NoteKind = "unknown-output" // an assumed or stubbed program wrote no such output, so it is taken as empty or as its default
)

// SaysUnsupported reports whether the message of a workflow or a node is the engine saying that it lacks a feature.
func SaysUnsupported(message string) bool {
	return strings.Contains(message, new(api.UnsupportedError).Error())
}

var noteKinds = map[core.DecisionKind]NoteKind{
	core.DecisionBackoff: NoteBackoff, core.DecisionDiffers: NoteDiffers, core.DecisionNote: NoteIgnored, core.DecisionUnsupported: NoteUnsupported,
	virtual.NoteAbsent: NoteAbsent, virtual.NoteAssumption: NoteAssumption, virtual.NoteUnknownOutput: NoteUnknownOutput,
}

func noteOf(inner virtual.Note) Note {
	note := Note{Time: inner.Time, Workflow: inner.Workflow, Node: inner.Node, Container: inner.Container, Kind: NoteEvent, Text: inner.Text, Rule: inner.Rule, At: inner.At}
	if kind, special := noteKinds[inner.Kind]; special {
		note.Kind = kind
	}
	if missing := inner.Missing; missing != nil {
		note.Missing = &Output{Node: missing.Node, Parameter: missing.Parameter, GlobalName: inner.GlobalName}
	}
	return note
}
