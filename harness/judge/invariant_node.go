package judge

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

func pathOf(r *replay.Revision, change replay.NodeChange) string {
	return r.Workflow.Path(change.Node().Name)
}

func completionIsFinal(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !r.Before.Phase.Final() || change.Before != nil && change.After != nil && change.Before.Phase == change.After.Phase {
		return ""
	}
	return fmt.Sprintf("node %s changed after %s had ended", pathOf(r, change), r.Workflow.Title())
}

func nodesPersist(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	before, after, path := change.Before, change.After, pathOf(r, change)
	if after == nil {
		return fmt.Sprintf("node %s disappeared", path)
	}
	children := map[string]bool{}
	for _, child := range after.Children {
		children[child] = true
	}
	switch {
	case after.ID != after.Key:
		return fmt.Sprintf("node %s has the id %q under the key %q", path, after.ID, after.Key)
	case len(children) != len(after.Children):
		return fmt.Sprintf("node %s lists a child twice", path)
	case before == nil:
		return ""
	case before.Name != after.Name || before.Type != after.Type || before.BoundaryID != after.BoundaryID:
		return fmt.Sprintf("node %s changed its name, type or boundary", path)
	case slices.ContainsFunc(before.Children, func(child string) bool { return !children[child] }):
		return fmt.Sprintf("node %s lost a child", path)
	}
	return ""
}

// noCycles searches from the changed nodes alone, since a new cycle must pass through one.
func noCycles(_ *replay.State, r *replay.Revision) string {
	const onPath, cleared = 1, 2
	marks := map[string]int{}
	var cyclic func(id string) bool
	cyclic = func(id string) bool {
		node := r.Workflow.Nodes[id]
		if node == nil || marks[id] != 0 {
			return marks[id] == onPath
		}
		marks[id] = onPath
		found := slices.ContainsFunc(node.Children, cyclic)
		marks[id] = cleared
		return found
	}
	for _, change := range r.Nodes {
		if gainedChildren(change) && cyclic(change.After.Key) {
			return fmt.Sprintf("the children of node %s lead in a circle", pathOf(r, change))
		}
	}
	return ""
}

func gainedChildren(change replay.NodeChange) bool {
	return change.After != nil && (change.Before == nil || !slices.Equal(change.Before.Children, change.After.Children))
}

func nodePhaseMovesForward(state *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if change.Before == nil || change.After == nil {
		return ""
	}
	before, after := change.Before.Phase, change.After.Phase
	switch {
	case before == after || rank(after) > rank(before):
	case change.After.Type == replay.TypeStepGroup && after == history.Running:
	case change.After.Type == replay.TypeStepGroup && after == history.Failed && specHas(r.Workflow, "daemon"):
	case after == history.Error && specHas(r.Workflow, "hooks"):
	case before == history.Failed && mayBeCutShort(state, r.Workflow):
	case before == history.Running && after == history.Pending && lostAPod(state, change.After):
	default:
		return fmt.Sprintf("node %s went from %s to %s", pathOf(r, change), before, after)
	}
	return ""
}

func lostAPod(state *replay.State, node *replay.Node) bool {
	return slices.ContainsFunc(state.Pods, func(pod *replay.Pod) bool { return pod.Node == node.Name && pod.Deleted != nil })
}

func nodeStartTimeIsFixed(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if change.Before == nil || change.After == nil {
		return ""
	}
	// A pod's finishedAt comes from the node's clock.
	return startTimeFault("node "+pathOf(r, change), change.Before.Lifecycle, change.After.Lifecycle, change.After.Type != replay.TypePod)
}

func childrenExist(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if !gainedChildren(change) {
		return ""
	}
	for _, id := range change.After.Children {
		if r.Workflow.Nodes[id] == nil && !specHas(r.Workflow, "parallelism") {
			return fmt.Sprintf("node %s lists the child %s, which does not exist", pathOf(r, change), id)
		}
	}
	return ""
}

// nodesAreReachable relies on children only growing: a new node's parent changed with it.
func nodesAreReachable(_ *replay.State, r *replay.Revision) string {
	w, listed := r.Workflow, map[string]bool{}
	for _, change := range r.Nodes {
		for _, id := range change.Node().Children {
			listed[id] = true
		}
	}
	for _, change := range r.Nodes {
		node := change.Node()
		if change.Before != nil || listed[node.Key] || node.Name == w.Name || node.Name == w.Name+".onExit" || node.IsHook() && node.Phase == history.Error {
			continue
		}
		if len(pathsOf(w, func(parent *replay.Node) bool { return slices.Contains(parent.Children, node.Key) })) == 0 {
			return fmt.Sprintf("node %s has no parent", pathOf(r, change))
		}
	}
	return ""
}

func nameHash(nodeName string) uint32 {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(nodeName))
	return hash.Sum32()
}

func nodeIDs(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	node, want := change.Node(), r.Workflow.Name
	if node.Name != want {
		want = fmt.Sprintf("%s-%d", want, nameHash(node.Name))
	}
	if change.Before != nil || node.Key == want {
		return ""
	}
	return fmt.Sprintf("node %s has the id %s, not %s", pathOf(r, change), node.Key, want)
}

func nodeFlags(_ *replay.State, r *replay.Revision, change replay.NodeChange) string {
	if change.After == nil {
		return ""
	}
	if change.After.IsHook() && !change.After.NodeFlag.Hooked && change.After.Phase != history.Error {
		return fmt.Sprintf("the hook %s lacks nodeFlag.hooked", pathOf(r, change))
	}
	for _, attempt := range attemptsOf(r.Workflow, change.After) {
		if !attempt.NodeFlag.Retried {
			return fmt.Sprintf("the attempt %s lacks nodeFlag.retried", r.Workflow.Path(attempt.Name))
		}
	}
	return ""
}

func podNames(state *replay.State, change *replay.PodChange) string {
	pod := change.After
	isRoot := pod.Node == pod.Workflow && pod.Name == pod.Workflow
	hashed := strings.HasPrefix(pod.Name, pod.Workflow+"-") && strings.HasSuffix(pod.Name, fmt.Sprintf("-%d", nameHash(pod.Node)))
	if change.Before.Created != nil || pod.Node == "" || isRoot || hashed {
		return ""
	}
	return fmt.Sprintf("the pod of %s is named %s, not after its workflow and the hash of its node's name", state.PodPath(pod), pod.Name)
}

func oneLivePod() func(*replay.State, *replay.PodChange) string {
	latest := map[string]*replay.Pod{}
	return func(state *replay.State, change *replay.PodChange) string {
		pod := change.After
		if change.Before.Created != nil || pod.Node == "" {
			return ""
		}
		earlier := latest[pod.Node]
		latest[pod.Node] = pod
		if earlier == nil || !earlier.Live() {
			return ""
		}
		return fmt.Sprintf("node %s has two live pods, %s and %s", state.PodPath(pod), earlier.Name, pod.Name)
	}
}
