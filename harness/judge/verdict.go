// Package judge decides a scenario from its history. It is a pure function of the two.
package judge

import (
	"slices"
	"strings"
)

// Outcome is what became of a scenario.
type Outcome string

// The outcomes.
const (
	// Passed means that the premise held and so did every expectation.
	Passed Outcome = "passed"
	// Failed means that the engine broke an expectation or an invariant, or hung.
	Failed Outcome = "failed"
	// Inconclusive means that the harness could not set the stage, or lost events.
	Inconclusive Outcome = "inconclusive"
	// Unsupported means that the target does not claim a feature of an extended scenario.
	Unsupported Outcome = "unsupported"
	// Skipped means that the cluster or the target lacks a capability.
	Skipped Outcome = "skipped"
)

// Verdict is the outcome of one play, with its grounds.
type Verdict struct {
	Outcome Outcome
	// Reason explains an outcome other than passed and failed.
	Reason string
	// Obstacle is set where the installation or the cluster is that reason.
	Obstacle *Obstacle
	// Findings lists what broke. Advisory ones may accompany a pass.
	Findings []Finding
	// Seen says which of several defensible behaviours the engine showed.
	Seen []string
}

// Finding is a broken expectation or invariant.
type Finding struct {
	// Check names what broke, such as `tree`, `timing/2` or `invariant/attempts-in-sequence`.
	Check   string `json:"check"`
	Message string `json:"message"`
	// Advisory findings fail a scenario only when judging is strict.
	Advisory bool `json:"advisory,omitempty"`
	// Excuse names the lag, outside the engine, that could have caused it.
	Excuse string `json:"excuse,omitempty"`
}

// Blames reports whether the finding counts against the engine.
func (f Finding) Blames() bool { return !f.Advisory && f.Excuse == "" }

// OnlyBreaks reports a failure whose every ground is one of the checks, or lies
// below one as `timing/2` lies below `timing`.
func (v Verdict) OnlyBreaks(checks []string) bool {
	return v.Outcome == Failed && !slices.ContainsFunc(v.Findings, func(f Finding) bool {
		return f.Blames() && !slices.ContainsFunc(checks, func(check string) bool {
			return f.Check == check || strings.HasPrefix(f.Check, check+"/")
		})
	})
}
