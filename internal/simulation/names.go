package simulation

import (
	"regexp"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

var parenthesised = regexp.MustCompile(`\([^()]*\)`)

// WithoutItems drops the attempts and loop items from a name. An item may have dots.
func WithoutItems(name string) string { return parenthesised.ReplaceAllString(name, "") }

// nodePath is a node's name as scenarios write it.
func nodePath(workflow, node string) string {
	return "$" + history.MainWorkflow + strings.TrimPrefix(node, workflow)
}

// StepName is the name of the step, task or hook behind a node, or "" for the entrypoint.
func StepName(workflow, node string) string {
	path := WithoutItems(nodePath(workflow, node))
	_, name, _ := strings.Cut(path[max(0, strings.LastIndexByte(path, '.')):], ".")
	return name
}
