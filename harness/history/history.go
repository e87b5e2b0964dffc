// Package history holds what happened in one play of a scenario: every revision
// of its objects and every step, on one monotonic clock.
package history

import (
	"time"
)

// FormatVersion is the version of the files that Write produces.
const FormatVersion = 1

// MainWorkflow is the alias of a scenario's first Workflow.
const MainWorkflow = "wf"

// History is a header and the events in the order of their times.
type History struct {
	Header
	Events []Event
}

// Header says how a play was set up.
type Header struct {
	Version  int    `json:"version"`
	Scenario string `json:"scenario"`
	// Token is the word that makes the names of the play's objects unique.
	Token string `json:"token,omitempty"`
	// HiddenFor is set where each [StandIn] is in the place of a value. It is the digest of the scenario whose values were kept.
	HiddenFor string `json:"hiddenFor,omitempty"`
	// Epoch is the cluster's clock at time 0, never less than the true reading.
	Epoch time.Time `json:"epoch"`
	// Reaction is the target's declared reaction time.
	Reaction time.Duration `json:"reaction"`
	// Scale stretches the scenario's marked durations.
	Scale int `json:"scale"`
}

// Event is one thing that happened. Exactly one of its pointers is set.
type Event struct {
	At        time.Duration `json:"at"`
	Change    *Change       `json:"change,omitempty"`
	Alias     *Alias        `json:"alias,omitempty"`
	Action    *Action       `json:"action,omitempty"`
	Mark      *Mark         `json:"mark,omitempty"`
	Fault     *Fault        `json:"fault,omitempty"`
	Lag       *Lag          `json:"lag,omitempty"`
	Retention *Retention    `json:"retention,omitempty"`
	Assertion *Assertion    `json:"assertion,omitempty"`
	Log       *Log          `json:"log,omitempty"`
	Stored    *Stored       `json:"stored,omitempty"`
	Request   *Request      `json:"request,omitempty"`
	Stop      *Stop         `json:"stop,omitempty"`
}

// The kinds of object that every history follows.
const (
	KindWorkflow = "Workflow"
	KindPod      = "Pod"
)

// KindCronWorkflow is followed where a scenario has one.
const KindCronWorkflow = "CronWorkflow"

// Change is one revision of an object of any kind. That of a Secret has no values.
type Change struct {
	Kind string `json:"kind"`
	UID  string `json:"uid"`
	// Patch is a JSON merge patch on the revision before, so at first the whole object.
	Patch   map[string]any `json:"patch,omitempty"`
	Deleted bool           `json:"deleted,omitempty"`
}

// Alias gives a Workflow the name by which the scenario knows it.
type Alias struct {
	Alias    string `json:"alias"`
	Workflow string `json:"workflow"`
	// Rejected says that the API server refused it as invalid, and Reason is what it said.
	Rejected bool   `json:"rejected,omitempty"`
	Reason   string `json:"reason,omitempty"`
}

// The verbs that the judge must know of.
const (
	// VerbRetry is a manual retry, after which a Workflow may start over.
	VerbRetry = "retry"
	// VerbDelete is a user's deletion of a Workflow.
	VerbDelete = "delete"
)

// Action is the start of something that the harness does.
type Action struct {
	Verb string `json:"verb"`
	// Workflow is the alias of the Workflow acted on.
	Workflow string `json:"workflow"`
	Text     string `json:"text"`
}

// Mark names a moment for the scenario's time expressions.
type Mark struct {
	Name string `json:"name"`
	Moment
}

// LagSource says what was slow.
type LagSource string

// The sources of lag.
const (
	LagAPI     LagSource = "the API server"
	LagHarness LagSource = "the harness"
	LagCPU     LagSource = "the processor"
	LagNode    LagSource = "the node"
	LagRestart LagSource = "the restarted engine"
)

// Lag is a delay that ended at the event's time and was not the engine's doing.
type Lag struct {
	Source LagSource     `json:"source"`
	Delay  time.Duration `json:"delay"`
}

// StopCause says why a play ended.
type StopCause string

// The causes of a stop.
const (
	// Played means that every step was taken.
	Played StopCause = "played"
	// Stalled means that something awaited did not come, and all went quiet.
	Stalled StopCause = "stalled"
	// Overran means that things kept happening, but not the one awaited.
	Overran StopCause = "overran"
	// Refused means that the engine's client would not perform a user action, or did one that it must refuse.
	Refused StopCause = "refused"
	// Rejected means that the API server found a Workflow invalid.
	Rejected StopCause = "rejected"
	// Crashed means that the engine died while it had no other work.
	Crashed StopCause = "crashed"
	// Spoiled means that the harness could not set the stage, or lost events.
	Spoiled StopCause = "spoiled"
)

// Stop is the last event of a history.
type Stop struct {
	Cause  StopCause `json:"cause"`
	Detail string    `json:"detail,omitempty"`
	// Since is when the wait that ended the play began.
	Since time.Duration `json:"since,omitempty"`
}
