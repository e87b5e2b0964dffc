package scenario

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/invariant"
)

// checks are the names under which the judge reports what broke. Targets store them.
var checks = []string{
	"phase", "message", "tree", "outputs", "nodes", "pods", "order", "timing", "keptUntil", "deletedBy",
	"maxLivePods", "holds", "advisory", "either", "mayBeRejected", "at", "workflows", "invariant", "steps", "crash", "sweep", "assert",
}

// IsCheck reports whether a finding could have this name, or lie below it.
func IsCheck(name string) bool {
	head, rest, _ := strings.Cut(name, "/")
	if head == "invariant" && rest != "" {
		return slices.ContainsFunc(invariant.All(), func(i invariant.Invariant) bool { return i.Name == rest })
	}
	return slices.Contains(checks, head)
}
