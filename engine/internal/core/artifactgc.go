package core

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/artifact/transfer"
	"github.com/wfconform/wfconform/engine/internal/core/artifactgc"
	"github.com/wfconform/wfconform/engine/internal/pods"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// finalize serves a workflow that is being deleted. If it is kept for its artifacts, its steps end first, and start no others.
func (p *pass) finalize() (Result, error) {
	if !artifactgc.Holds(p.wf) {
		return p.result(), nil
	}
	for _, id := range slices.Sorted(maps.Keys(p.pods.current)) {
		if pod := p.pods.current[id]; !pods.HasEnded(pod) {
			p.pods.end(pod)
		}
	}
	actions := p.withArtifactGC(p.pods.actions)
	if p.source.err != nil {
		return Result{}, p.source.err
	}
	return p.result(actions...), nil
}

// withArtifactGC adds the collection of artifacts to the actions of a pass.
func (p *pass) withArtifactGC(actions []Action) []Action {
	isOver := p.wf.Status.Phase.Finished() || p.wf.DeletionTimestamp != nil
	if artifactgc.Holds(p.wf) {
		p.listLateArtifacts()
	}
	var wanted map[string]*corev1.Pod
	switch {
	case !isOver && len(p.pods.collectors) > 0:
		// One from before a manual retry could delete what a new step saves.
		actions = slices.DeleteFunc(actions, func(action Action) bool { return action.Kind == CreatePod })
	case !isOver:
		p.holdForArtifacts(actions)
	case artifactgc.Holds(p.wf) && p.mayCollect():
		collector := artifactgc.Collector{
			Workflow: p.wf, Nodes: p.Tree.All(), Policy: p.artifactPolicy(), Pods: p.pods.collectors, Refusals: p.in.Refusals, TaskImage: p.in.TaskImage, Log: p.Log,
		}
		collector.Run()
		wanted = collector.Wanted
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if wanted[name] != nil {
			actions = append(actions, Action{Kind: CreatePod, Name: name, Pod: wanted[name]})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.pods.collectors)) {
		pod := p.pods.collectors[name]
		// A failure that was the last word stays, for its log.
		_, isWanted := wanted[name]
		if isLast := isOver && wanted == nil && pod.Status.Phase == corev1.PodFailed; !isWanted && !isLast && pod.DeletionTimestamp == nil {
			actions = append(actions, Action{Kind: DeletePod, Name: name, UID: pod.UID})
		}
	}
	return actions
}

// holdForArtifacts adds the finalizer before the first pod is created that may save something to be collected.
func (p *pass) holdForArtifacts(actions []Action) {
	policy := sync.OnceValue(p.artifactPolicy)
	isCovered := func(item transfer.Item) bool { return policy().Covers(item.Artifact) }
	for _, action := range actions {
		if action.Kind != CreatePod || artifactgc.Holds(p.wf) {
			continue
		}
		// The plan has just been written.
		if plans, _ := pods.Transfers(action.Pod); plans[pods.SaveContainer] != nil && slices.ContainsFunc(plans[pods.SaveContainer].Items, isCovered) {
			artifactgc.Hold(p.wf)
		}
	}
}

// listLateArtifacts notes what the steps saved that the engine ended, whose pods outlast their nodes.
// It cannot wait for the collection, as podGC may take such a pod before then.
func (p *pass) listLateArtifacts() {
	for id, pod := range p.pods.current {
		node := p.Tree.Node(id)
		if node == nil || node.Type != api.NodePod || len(node.OwnArtifacts()) > 0 || !node.Finished() && p.wf.DeletionTimestamp == nil {
			continue
		}
		if saved, _ := pods.Saved(pod); len(saved) > 0 { // A plan that cannot be read has saved nothing.
			outputs := *cmp.Or(node.Outputs, &api.Outputs{})
			outputs.Artifacts, node.Outputs = saved, &outputs
		}
	}
}

// mayCollect waits until no step can save any more.
func (p *pass) mayCollect() bool {
	for _, pod := range p.pods.current {
		if !pods.HasEnded(pod) {
			return false
		}
	}
	// Until a deletion in the foreground is through, the cluster would delete each new pod.
	return !slices.Contains(p.wf.Finalizers, metav1.FinalizerDeleteDependents)
}

// artifactPolicy fills in the workflow's variables, as far as they can still be had.
func (p *pass) artifactPolicy() artifactgc.Policy {
	policy := artifactgc.PolicyOf(p.wf)
	if !strings.Contains(vars.JSON(policy), "{{") || p.Globals == nil && (p.loadSpec() != nil || p.loadGlobals() != nil) {
		return policy
	}
	if filled, err := vars.SubstituteIn(p.Globals.Scope, policy); err == nil {
		return filled
	}
	return policy
}
