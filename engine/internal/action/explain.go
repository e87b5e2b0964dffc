package action

import (
	"maps"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

// ExplainRetry says what becomes of each node in a retry that [Retry] has accepted.
func ExplainRetry(wf *api.Workflow, options Options) []decision.Decision {
	r, err := planRetry(wf, options)
	if err != nil {
		return nil
	}
	return r.explain(decision.Rerun, func(node api.Node) []decision.Fact {
		inside := r.inside[node.Name]
		hookSucceeded := slices.ContainsFunc(inside, func(inner api.Node) bool {
			return isHookOf(node, inner) && succeeded(inner) && inner.Name != wf.Name+api.ExitSuffix // The workflow's exit handler is no child of the entrypoint.
		})
		keepsWork := slices.ContainsFunc(inside, func(inner api.Node) bool { return succeeded(inner) && !r.isRedone(inner) && !isHookOf(node, inner) })
		return []decision.Fact{
			decision.Removed.If(r.removed[node.ID]), decision.Reopened.If(r.reopened[node.ID]), decision.Selected.If(r.selected[node.Name]),
			decision.NewParameters.If(len(options.Parameters) > 0), decision.HookSucceeded.If(hookSucceeded), decision.KeepsWork.If(keepsWork),
			decision.ContainersSucceeded.If(containersSucceeded(inside)),
			decision.RerunFurtherOn.If(node.Type == api.NodeTaskGroup && succeeded(node) && r.rerunsFurtherOn(node)),
			decision.TemplateItem.If(node.Type == api.NodeTaskGroup && slices.ContainsFunc(inside, r.holdsFailedTemplate)),
			decision.StaleItem.If(slices.ContainsFunc(inside, func(inner api.Node) bool {
				return r.isVariableInstance(node, inner) && inner.Phase.Unsuccessful() && !inner.Type.HasPod()
			})),
			decision.HasCacheKey.If(node.Memoization != nil), decision.HoldsNothing.If(len(inside) == 0),
			decision.LeadsToRerun.If(node.Type == api.NodeTaskGroup && slices.ContainsFunc(r.following(node), r.isRedone)),
		}
	})
}

func containersSucceeded(nodes []api.Node) bool {
	containers := slices.DeleteFunc(slices.Clone(nodes), func(node api.Node) bool { return node.Type != api.NodeContainer })
	return len(containers) > 0 && !slices.ContainsFunc(containers, func(node api.Node) bool { return !succeeded(node) })
}

// holdsFailedTemplate reports an unsuccessful steps or DAG template, or the Retry node of one.
func (r *reset) holdsFailedTemplate(node api.Node) bool {
	return node.Phase.Unsuccessful() && !node.Flag.Hooked &&
		(node.Type == api.NodeSteps || node.Type == api.NodeDAG || node.Type == api.NodeRetry && slices.ContainsFunc(r.inside[node.Name], r.holdsFailedTemplate))
}

// rerunsFurtherOn looks for [decision.RerunFurtherOn]. It follows only single nodes, and no other loop or nested template.
func (r *reset) rerunsFurtherOn(loop api.Node) (found bool) {
	type place struct {
		id       string
		pastKept bool
	}
	seen := map[place]bool{}
	for queue := []place{{id: loop.ID}}; len(queue) > 0; queue = queue[1:] {
		for _, id := range r.wf.Status.Nodes[queue[0].id].Children {
			node, pastKept := r.wf.Status.Nodes[id], queue[0].pastKept
			isSingle := node.Type.HasPod() || node.Type == api.NodeSuspend || node.Type == api.NodeSkipped || node.Type == api.NodeRetry
			switch next := (place{id, pastKept || !encloses(loop, node)}); {
			case node.Flag.Hooked || seen[next]:
			case r.isRedone(node) && !pastKept:
				return false
			case isSingle:
				found = found || r.isRedone(node) && node.Type.HasPod() && node.Phase.Unsuccessful()
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return found
}

// ExplainResubmit describes the nodes that a resubmit starts from, which are none unless it is memoized.
func ExplainResubmit(wf *api.Workflow, options Options) []decision.Decision {
	if !options.Memoized {
		return nil
	}
	r := newReset(wf, nil)
	return r.explain(decision.Memoize, func(node api.Node) []decision.Fact {
		skipped := node.Type == api.NodeSkipped
		return []decision.Fact{
			decision.FollowedBySuccess.If(skipped && slices.ContainsFunc(r.following(node), succeeded)),
			decision.AfterNestedDAG.If(skipped && r.followsNestedDAG(node)),
		}
	})
}

// followsNestedDAG reports a node that hangs under a task of another DAG, if that task ran.
func (r *reset) followsNestedDAG(node api.Node) bool {
	nodes := r.wf.Status.Nodes
	for _, parent := range nodes {
		if parent.Type != api.NodeSkipped && parent.ID != node.BoundaryID && parent.BoundaryID != node.BoundaryID && nodes[parent.BoundaryID].Type == api.NodeDAG && slices.Contains(parent.Children, node.ID) {
			return true
		}
	}
	return false
}

func (r *reset) explain(kind decision.Kind, factsOf func(api.Node) []decision.Fact) []decision.Decision {
	var log decision.Log
	for _, id := range slices.Sorted(maps.Keys(r.wf.Status.Nodes)) {
		node := r.wf.Status.Nodes[id]
		facts := factsOf(node)
		if second, ok := r.wf.Status.Nodes[api.NodeID(r.wf.Name, node.Name+"(1)")]; ok && node.Type == api.NodeRetry {
			facts = append(facts, decision.SeveralAttempts, decision.PodAttempt.If(second.Type == api.NodePod), decision.StepsAttempt.If(second.Type == api.NodeSteps))
		}
		log.Add(kind, &node, facts...)
	}
	return log.Decisions
}

func succeeded(node api.Node) bool { return node.Phase == api.Succeeded }
