package simulation

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history/replay"
	"github.com/wfconform/wfconform/harness/scenario"
)

// Stubs hands out a list of stubs to the pods of one world.
type Stubs struct {
	list []scenario.Stub
	uses []int
}

// NewStubs takes stubs of which, if equally specific, the later wins.
func NewStubs(list []scenario.Stub) *Stubs { return &Stubs{list: list, uses: make([]int, len(list))} }

// For returns the stub of a node's new pod, or nil.
func (s *Stubs) For(node world.Node) *world.Stub {
	var matching []int
	ranks := make([]int, len(s.list))
	for i, stub := range s.list {
		if ranks[i] = rank(stub.Node, node); ranks[i] > 0 && (stub.Times == 0 || s.uses[i] < stub.Times) {
			matching = append(matching, i)
		}
	}
	if matching == nil {
		return nil
	}
	slices.SortStableFunc(matching, func(a, b int) int { return ranks[a] - ranks[b] })
	merged := &world.Stub{Outputs: map[string]string{}}
	for _, i := range matching {
		s.uses[i]++
		overlay(merged, s.list[i])
	}
	return merged
}

// Unused lists the nodes of the stubs that no pod has taken.
func (s *Stubs) Unused() []string {
	var nodes []string
	for i, stub := range s.list {
		if s.uses[i] == 0 {
			nodes = append(nodes, stub.Node)
		}
	}
	return nodes
}

// rank is 0 for no match. A stub for a set covers its containers, but yields to one that is as specific about the container.
func rank(address string, node world.Node) int {
	if node.Set == nil {
		return 2 * specificity(address, node)
	}
	return max(2*specificity(address, node), 2*specificity(address, *node.Set)-1)
}

// specificity is 0 for no match. An attempt beats all attempts, and a node beats a template.
func specificity(address string, node world.Node) int {
	const byTemplate, byNode, byTemplateAttempt, exact = 1, 2, 3, 4
	path := nodePath(node.Workflow, node.Name)
	if replay.Addresses(address, path) && strings.HasSuffix(path, ")") {
		return exact
	}
	if open := strings.LastIndexByte(path, '('); node.Attempt && open >= 0 && address == node.Template+path[open:] {
		return byTemplateAttempt
	}
	for !replay.Addresses(address, path) {
		open := strings.LastIndexByte(path, '(')
		if open >= 0 && strings.HasSuffix(path, ")") {
			path = path[:open]
		} else if address == node.Template {
			return byTemplate
		} else {
			return 0
		}
	}
	return byNode
}

func overlay(merged *world.Stub, stub scenario.Stub) {
	if stub.Exit != nil {
		merged.ExitCode, merged.OOM = *stub.Exit, false
	}
	if stub.Duration != nil {
		merged.Duration = time.Duration(*stub.Duration)
	}
	if stub.Result != nil {
		merged.Result = stub.Result
	}
	merged.OOM = merged.OOM || stub.OOM
	maps.Copy(merged.Outputs, stub.Outputs)
}
