package core

import (
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/tree"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// recall looks in a memoized template's cache, once, as its work is about to begin. On a hit it ends the node.
// On a miss the node gets the key under which it will save its outputs.
func (p *pass) recall(inv *invocation) (hit bool, err error) {
	switch {
	case inv.body.Memoize == nil, inv.node != nil && inv.node.Memoization != nil:
		return false, nil
	case inv.Attempt != nil: // its parent is the Retry node, which has looked
		inv.memoize(inv.Parents()[0].Memoization)
		return false, nil
	case inv.Halt() != nil, p.hasWork(inv.node):
		return false, nil
	}
	wanted, err := vars.SubstituteIn(inv.scope(), *inv.body.Memoize)
	if err != nil {
		return false, err
	}
	entry, err := p.Caches.Find(wanted)
	if err != nil {
		return false, err
	}
	// A result is recorded only for a caller that reads it.
	lacksResult := entry != nil && (entry.Outputs == nil || entry.Outputs.Result == nil) &&
		inv.body.NodeType().HasPod() && p.usesResult(inv.Template, inv.Step.Name)
	asked := &api.Memoization{Hit: entry != nil && !lacksResult, Key: string(wanted.Key), CacheName: wanted.Cache.ConfigMap.Name}
	if inv.memoize(asked); !asked.Hit {
		p.Log.Add(decision.CacheMiss, &api.Node{Name: inv.Name, Type: inv.nodeType()}, decision.LacksResult.If(lacksResult)).
			Say("the cache '%s' has nothing of use under the key '%s'", asked.CacheName, asked.Key)
		return false, nil
	}
	inv.open(api.Running)
	inv.node.Outputs = entry.Outputs
	p.Globals.Export(entry.Outputs)
	p.Tree.Finish(inv.node, api.Succeeded, "")
	p.Log.Add(decision.CacheHit, inv.node, decision.SetsGlobal.If(hasGlobal(entry.Outputs)), decision.InDAG.If(inv.IsDAG()), decision.HasOutputs.If(entry.Outputs != nil)).
		Say("nothing runs, as the cache '%s' has its outputs under the key '%s'", asked.CacheName, asked.Key)
	return true, nil
}

// memoize gives the invocation's node its key, now or when it is opened.
func (inv *invocation) memoize(asked *api.Memoization) {
	if inv.memoization = asked; inv.node != nil {
		inv.node.Memoization = asked
	}
}

// hasWork reports a node in which something has begun. If it has no key, a manual retry has changed the parameters
// under it, and its outputs belong to neither the old key nor the new.
func (p *pass) hasWork(node *api.Node) bool {
	return node != nil && slices.ContainsFunc(node.Children, func(id string) bool {
		child := p.Tree.Node(id)
		return child != nil && tree.IsInside(child, node)
	})
}

func hasGlobal(outputs *api.Outputs) bool {
	return outputs != nil && (slices.ContainsFunc(outputs.Parameters, func(output api.Parameter) bool { return output.GlobalName != "" }) ||
		slices.ContainsFunc(outputs.Artifacts, func(output api.Artifact) bool { return output.GlobalName != "" }))
}
