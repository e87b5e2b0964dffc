package replay

import (
	"regexp"
	"slices"
	"strings"
)

// ownHook is how the name of a node's hook, or of the hook of one of its items or attempts, goes on from the node's.
var ownHook = regexp.MustCompile(`^(\([^()]*\))*\.(onExit$|onExit[.(\[]|hooks\.)`)

// Within reports whether one node's name is that of a part of another: an attempt, an item, a step or a task. A node's hooks are no part of it.
func Within(inner, outer string) bool {
	rest, isBelow := strings.CutPrefix(inner, outer)
	return isBelow && rest != "" && strings.ContainsRune(".([", rune(rest[0])) && !ownHook.MatchString(rest)
}

// enclosing lists a name and those of all that it lies in, outermost first. A loop of steps has such a name, though it has no node.
func enclosing(name string) []string {
	var names []string
	inItem := false
	for i, char := range name {
		if !inItem && strings.ContainsRune(".([", char) {
			names = append(names, name[:i])
		}
		inItem = char == '(' || inItem && char != ')'
	}
	return append(names, name)
}

// podsOf finds the path whose pods an address means, and those pods.
func (s *State) podsOf(alias, address string) (owner string, pods []*Pod) {
	workflow := s.Workflow(AliasIn(address, alias))
	if workflow == nil {
		return "", nil
	}
	if node := s.Node(alias, address); node != nil {
		owner = workflow.Path(node.Name)
		if node.Type == TypeContainer {
			owner = owner[:max(strings.LastIndexByte(owner, '.'), 0)]
		}
	}
	pods = slices.DeleteFunc(slices.Clone(s.Pods), func(pod *Pod) bool { return pod.Workflow != workflow.Name || pod.Auxiliary })
	// A pod may be seen before its node, and may outlast it.
	for _, pod := range pods {
		for _, path := range enclosing(workflow.Path(pod.Node)) {
			if Addresses(address, path) && (owner == "" || outer(path, owner)) {
				owner = path
			}
		}
	}
	return owner, slices.DeleteFunc(pods, func(pod *Pod) bool {
		path := workflow.Path(pod.Node)
		return owner == "" || path != owner && !Within(path, owner)
	})
}

// PodsOf returns every pod that was made for the node at an address or for a part of it, oldest first.
// A member of a container set has the set's.
func (s *State) PodsOf(alias, address string) []*Pod {
	_, pods := s.podsOf(alias, address)
	return pods
}

// LastPod returns the newest pod of the node at an address or of an attempt of it, or nil. No one pod stands for a loop, steps or a DAG.
func (s *State) LastPod(alias, address string) *Pod {
	owner, pods := s.podsOf(alias, address)
	for _, pod := range slices.Backward(pods) {
		if rest := strings.TrimPrefix(s.PodPath(pod), owner); rest == "" || attemptSuffix.MatchString(rest) {
			return pod
		}
	}
	return nil
}
