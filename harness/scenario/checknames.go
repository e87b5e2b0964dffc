package scenario

import (
	"slices"
	"strings"
)

// checks are the names under which the judge reports what broke. Targets store them.
var checks = []string{
	"phase", "message", "tree", "outputs", "nodes", "pods", "order", "timing", "keptUntil", "deletedBy",
	"maxLivePods", "holds", "advisory", "either", "mayBeRejected", "at", "workflows", "invariant", "steps", "crash", "sweep", "assert",
}

// invariants are the checks below `invariant`. The judge's tests hold this list to its own.
var invariants = []string{
	"well-formed", "kept-while-unfinished", "phase-moves-forward", "completion-is-final", "completion-leaves-nothing-running",
	"nodes-persist", "no-cycles", "node-phase-moves-forward", "attempts-in-sequence", "attempts-within-limit",
	"retry-follows-last-attempt", "one-live-pod", "completion-is-atomic", "start-time-is-fixed", "finish-times-are-set",
	"children-exist", "nodes-are-reachable", "progress-grows", "templates-are-untouched", "node-ids", "node-flags", "pod-names",
}

// IsCheck reports whether a finding could have this name, or lie below it.
func IsCheck(name string) bool {
	head, rest, _ := strings.Cut(name, "/")
	if head == "invariant" && rest != "" {
		return slices.Contains(invariants, rest)
	}
	return slices.Contains(checks, head)
}
