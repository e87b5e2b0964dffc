package core

import (
	"time"
)

// Decision is one choice that the engine made, with its reason. It is returned once, by the call that makes it.
type Decision struct {
	Time time.Time
	// Node is the node's name, or empty for the workflow as a whole.
	Node string
	Kind DecisionKind
	// Text is a sentence without its full stop.
	Text string
	// Rule, if set, is the id of a rule on which Argo v4.1.2 would have done something else here.
	Rule string
	// At is set for DecisionLimit, DecisionBackoff and DecisionTTL: when that falls due.
	At time.Time
	// Missing is set for DecisionMissingOutput.
	Missing *MissingOutput
}

// MissingOutput names an output that was needed and never produced.
type MissingOutput struct {
	// Node is the name of the node that should have produced it.
	Node string
	// Parameter is the output parameter's name, or empty for outputs.result.
	Parameter string
}

// DecisionKind classifies decisions.
type DecisionKind string

// The kinds of decision.
const (
	DecisionStart         DecisionKind = "start"          // the workflow, a pod or a suspend starts
	DecisionFinish        DecisionKind = "finish"         // the workflow, a pod or a suspend ends
	DecisionLimit         DecisionKind = "limit"          // the first limit that would kill a new pod
	DecisionKill          DecisionKind = "kill"           // a deadline, timeout or shutdown ends a node
	DecisionRetry         DecisionKind = "retry"          // another attempt starts
	DecisionNoRetry       DecisionKind = "no-retry"       // an unsuccessful attempt is the last
	DecisionBackoff       DecisionKind = "backoff"        // the next attempt waits
	DecisionWait          DecisionKind = "wait"           // the workflow or a node queues for a lock or its turn
	DecisionHook          DecisionKind = "hook"           // a hook or an exit handler fires
	DecisionSkip          DecisionKind = "skip"           // a step is Skipped or Omitted
	DecisionDiffers       DecisionKind = "differs"        // it only names a Rule
	DecisionTTL           DecisionKind = "ttl"            // when the finished workflow will be deleted
	DecisionNote          DecisionKind = "note"           // a field is accepted but has no effect
	DecisionError         DecisionKind = "error"          // a node cannot run as written
	DecisionMissingOutput DecisionKind = "missing-output" // an error caused by an output that was never produced
	DecisionInvalid       DecisionKind = "invalid"        // the spec is invalid
	DecisionUnsupported   DecisionKind = "unsupported"    // the spec uses what the engine does not implement
)
