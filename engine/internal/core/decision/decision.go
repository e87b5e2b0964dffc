// Package decision is how the engine reports its choices: what it decided, about which node, and the facts that held.
package decision

import (
	"fmt"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Decision is one choice. It is returned once, by the call that makes it.
// Kind, Type, Phase and Facts come from small fixed sets, so their combinations can be counted and matched.
type Decision struct {
	Time time.Time
	Kind Kind
	// Node is the node's name, or empty for the workflow as a whole. Type and Phase are the node's at that moment.
	Node  string
	Type  api.NodeType
	Phase api.Phase
	Facts []Fact
	// Text is a sentence without its full stop. It is empty for a detail that would clutter a log.
	Text string
	// At is when a [Limit], a [Backoff] or a [TTL] falls due.
	At time.Time
	// Missing is set for [MissingOutput].
	Missing *Output
}

// Output names an output parameter of a node or, if Parameter is empty, its outputs.result.
type Output struct{ Node, Parameter string }

// Say gives the decision its text.
func (d *Decision) Say(format string, args ...any) *Decision {
	d.Text = fmt.Sprintf(format, args...)
	return d
}

// Log collects the decisions of one moment.
type Log struct {
	Now       time.Time
	Decisions []Decision
}

// Add records a decision about a node or, if that is nil, the workflow. The pointer is valid until the next call.
func (l *Log) Add(kind Kind, node *api.Node, facts ...Fact) *Decision {
	d := Decision{Time: l.Now, Kind: kind}
	if node != nil {
		d.Node, d.Type, d.Phase = node.Name, node.Type, node.Phase
		facts = append(facts, Entrypoint.If(node.ID == node.Name), IsAttempt.If(node.Flag.Retried), IsHook.If(node.Flag.Hooked))
	}
	for _, fact := range facts {
		if fact != "" {
			d.Facts = append(d.Facts, fact)
		}
	}
	l.Decisions = append(l.Decisions, d)
	return &l.Decisions[len(l.Decisions)-1]
}

// Ending words a phase with its message, if it has one.
func Ending(phase api.Phase, message string) string {
	if message == "" {
		return string(phase)
	}
	return string(phase) + ": " + message
}
