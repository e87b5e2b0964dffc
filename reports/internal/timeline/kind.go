package timeline

import (
	"math"
	"slices"
	"time"
)

// never is the end of a span that is open.
const never time.Duration = math.MaxInt64

// Kind says what a shape stands for.
type Kind string

// The kinds of span.
const (
	Pending    Kind = "pending"
	Running    Kind = "running"
	PodWaiting Kind = "pod-waiting"
	PodRunning Kind = "pod-running"
	Fault      Kind = "fault"
	Lag        Kind = "lag"
	Allowed    Kind = "allowed"
	Doubt      Kind = "doubt"
	Countdown  Kind = "countdown"
)

// The kinds of instant.
const (
	Action    Kind = "action"
	Mark      Kind = "mark"
	Succeeded Kind = "succeeded"
	Failed    Kind = "failed"
	Skipped   Kind = "skipped"
	Deleted   Kind = "deleted"
	PodGone   Kind = "pod-gone"
	Fired     Kind = "fired"
	Due       Kind = "due"
	Limit     Kind = "limit"
	Seen      Kind = "seen"
	Broke     Kind = "broke"
)

// Instant reports a kind that has no length.
func (k Kind) Instant() bool {
	return !slices.Contains([]Kind{Pending, Running, PodWaiting, PodRunning, Fault, Lag, Allowed, Doubt, Countdown}, k)
}

func (k Kind) layer() int {
	if k.Instant() {
		return 1
	}
	return 0
}

// Meaning is an entry of a legend.
type Meaning struct {
	Kind Kind
	Text string
}

var meanings = []Meaning{
	{Action, "action"}, {Mark, "mark"}, {Fault, "fault armed"}, {Fired, "fault fired"},
	{Pending, "Pending"}, {Running, "Running"}, {Succeeded, "Succeeded"}, {Failed, "Failed or Error"}, {Skipped, "Skipped or Omitted"},
	{Deleted, "deleted or removed"}, {PodWaiting, "pod starting"}, {PodRunning, "pod running"}, {PodGone, "pod deleted"},
	{Countdown, "counting down"}, {Due, "falls due"},
	{Allowed, "allowed time"}, {Seen, "when it came"}, {Doubt, "or this much earlier"}, {Broke, "broke here"}, {Lag, "lag"},
}

// Height is that of a span, in pixels of a lane of 24.
func (k Kind) Height() int {
	switch k {
	case PodWaiting, PodRunning, Countdown:
		return 2
	case Doubt:
		return 6
	case Pending, Running:
		return 9
	}
	return 14
}

// Top centres a span in its lane, but a pod goes under its node.
func (k Kind) Top() int {
	if k == PodWaiting || k == PodRunning {
		return 19
	}
	return (24 - k.Height()) / 2
}
