package replay

import (
	"regexp"
	"strconv"
	"strings"
)

// Addresses reports whether an address names the node with this path. An
// address is a whole path, such as `$wf[0].a(1)`, or its end, such as `a(1)`.
func Addresses(address, path string) bool {
	before, ok := strings.CutSuffix(path, address)
	if !ok || before == "" {
		return ok
	}
	return strings.HasPrefix(address, "[") || strings.HasSuffix(before, ".") && !strings.HasSuffix(before, ".hooks.")
}

// outer orders the paths that one address matches: the outermost wins.
func outer(a, b string) bool { return len(a) < len(b) || len(a) == len(b) && a < b }

var aliasPrefix = regexp.MustCompile(`^\$([a-z0-9-]+)`)

// AliasIn returns the alias that an address starts with, else fallback.
func AliasIn(address, fallback string) string {
	if match := aliasPrefix.FindStringSubmatch(address); match != nil {
		return match[1]
	}
	return fallback
}

// Node returns the node at an address, or nil. A short address is looked up in the Workflow with the alias.
func (s *State) Node(alias, address string) *Node {
	workflow := s.Workflow(AliasIn(address, alias))
	if workflow == nil {
		return nil
	}
	var found *Node
	for _, node := range workflow.Nodes {
		if Addresses(address, workflow.Path(node.Name)) && (found == nil || outer(node.Name, found.Name)) {
			found = node
		}
	}
	return found
}

// PodPath is the path of the node that a pod runs for, else the pod's name.
func (s *State) PodPath(pod *Pod) string {
	if workflow := s.Named(pod.Workflow); workflow != nil && pod.Node != "" {
		return workflow.Path(pod.Node)
	}
	return pod.Name
}

var attemptSuffix = regexp.MustCompile(`^\((\d+)\)$`)

// AttemptOf returns the node's number as an attempt of parent. Names decide
// this, not flags: an engine that confuses hooks with attempts gets those wrong.
func (n *Node) AttemptOf(parent *Node) (int, bool) {
	rest, isBelow := strings.CutPrefix(n.Name, parent.Name)
	match := attemptSuffix.FindStringSubmatch(rest)
	if !isBelow || match == nil {
		return 0, false
	}
	number, err := strconv.Atoi(match[1])
	return number, err == nil
}

var hookSuffix = regexp.MustCompile(`\.(onExit|hooks\.[^.()\[\]]+)$`)

// IsHook reports whether the node's name is that of a hook or an exit handler.
func (n *Node) IsHook() bool { return hookSuffix.MatchString(n.Name) }
