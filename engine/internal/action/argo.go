package action

import (
	"maps"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Difference is a node that Argo's client would treat otherwise, and the id of the rule that says how.
type Difference struct{ Node, Rule string }

// RetryDifferences compares a retry that [Retry] has accepted with Argo's.
func RetryDifferences(wf *api.Workflow, options Options) []Difference {
	r, err := planRetry(wf, options)
	if err != nil {
		return nil
	}
	return differences(wf, func(node api.Node) string {
		switch {
		case r.isRedone(node) && node.Phase.Unsuccessful() && !r.selected[node.Name] && r.argoKeeps(node):
			return "CONTROL-15"
		case len(options.Parameters) > 0 && r.argoRepeats(node), r.reopened[node.ID] && r.hasAttempts(node, api.NodeSteps):
			return "CONTROL-14"
		}
		return ""
	})
}

// ResubmitDifferences compares a resubmit that [Resubmit] has accepted with Argo's.
func ResubmitDifferences(wf *api.Workflow, options Options) []Difference {
	r := newReset(wf, nil)
	return differences(wf, func(node api.Node) string {
		hangs := node.Type == api.NodeSkipped && slices.ContainsFunc(r.following(node), succeeded)
		if options.Memoized && (hangs || r.hasAttempts(node, api.NodePod)) {
			return "CONTROL-18"
		}
		return ""
	})
}

func differences(wf *api.Workflow, ruleOf func(api.Node) string) []Difference {
	var found []Difference
	for _, id := range slices.Sorted(maps.Keys(wf.Status.Nodes)) {
		if rule := ruleOf(wf.Status.Nodes[id]); rule != "" {
			found = append(found, Difference{wf.Status.Nodes[id].Name, rule})
		}
	}
	return found
}

func succeeded(node api.Node) bool { return node.Phase == api.Succeeded }

// hasAttempts picks a Retry node with more than one attempt of the given type.
func (r *reset) hasAttempts(node api.Node, attemptType api.NodeType) bool {
	return node.Type == api.NodeRetry && slices.ContainsFunc(r.inside[node.Name], func(inner api.Node) bool {
		return inner.Name == node.Name+"(1)" && inner.Type == attemptType
	})
}

// argoKeeps picks an unsuccessful Suspend node, and an unsuccessful step under which a hook succeeded.
func (r *reset) argoKeeps(node api.Node) bool {
	if node.Type != api.NodePod && node.Type != api.NodeRetry {
		return node.Type == api.NodeSuspend
	}
	return slices.ContainsFunc(r.inside[node.Name], func(inner api.Node) bool { return isHookOf(node, inner) && succeeded(inner) })
}

// argoRepeats picks a group with succeeded work that is kept here, if it holds or leads to what runs again.
func (r *reset) argoRepeats(group api.Node) bool {
	leadsThere := group.Type == api.NodeTaskGroup && slices.ContainsFunc(r.following(group), r.isRedone)
	holdsIt := (group.Type == api.NodeTaskGroup || group.Type == api.NodeStepGroup) && r.reopened[group.ID]
	return (leadsThere || holdsIt) && slices.ContainsFunc(r.inside[group.Name], func(inner api.Node) bool {
		return succeeded(inner) && !r.isRedone(inner) && !isHookOf(group, inner)
	})
}
