// Package artifactgc deletes a workflow's output artifacts when it ends or is deleted, and keeps it until then by a finalizer.
//
// The controller never touches the storage: pods do. A pod's name follows from what it is to delete, and a pod that has
// failed stays as the record of that. So nothing else is remembered, and deleting such a pod makes the engine try again.
package artifactgc

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
)

// Policy is a workflow's artifactGC.
type Policy struct{ api.WorkflowArtifactGC }

// PolicyOf reads it afresh, so that a user can still set forceFinalizerRemoval on a workflow that is stuck.
func PolicyOf(wf *api.Workflow) Policy {
	var spec struct {
		ArtifactGC api.WorkflowArtifactGC `json:"artifactGC"`
	}
	_ = json.Unmarshal(wf.Status.StoredSpec, &spec) // there may be none
	_ = json.Unmarshal(wf.Spec, &spec)              // a bad spec ends its workflow
	return Policy{spec.ArtifactGC}
}

// For lays an artifact's own settings over the workflow's.
func (p Policy) For(a api.Artifact) api.ArtifactGC {
	own := *cmp.Or(a.ArtifactGC, &api.ArtifactGC{})
	return api.ArtifactGC{
		Strategy:           cmp.Or(own.Strategy, p.Strategy),
		ServiceAccountName: cmp.Or(own.ServiceAccountName, p.ServiceAccountName),
		PodMetadata: api.Metadata{
			Labels: union(p.PodMetadata.Labels, own.PodMetadata.Labels), Annotations: union(p.PodMetadata.Annotations, own.PodMetadata.Annotations),
		},
	}
}

func union(under, over map[string]string) map[string]string {
	merged := map[string]string{}
	maps.Copy(merged, under)
	maps.Copy(merged, over)
	return merged
}

// Covers reports whether an artifact is yet to be deleted, now or later.
func (p Policy) Covers(a api.Artifact) bool {
	strategy := p.For(a).Strategy
	return !a.Deleted && (strategy == api.CollectOnCompletion || strategy == api.CollectOnDeletion)
}

// Holds reports whether the workflow has the finalizer.
func Holds(wf *api.Workflow) bool { return slices.Contains(wf.Finalizers, api.FinalizerArtifactGC) }

// Hold adds the finalizer.
func Hold(wf *api.Workflow) {
	if !Holds(wf) {
		wf.Finalizers = append(wf.Finalizers, api.FinalizerArtifactGC)
	}
}

// Reopen prepares a workflow for a manual retry, which has removed some of the old nodes. Their artifacts are still in the storage.
func Reopen(wf *api.Workflow, old map[string]api.Node) {
	policy, discarded := PolicyOf(wf), slices.Clone(wf.Status.ArtifactGC.Discarded)
	for _, id := range slices.Sorted(maps.Keys(old)) {
		before, after := old[id], wf.Status.Nodes[id]
		for _, a := range before.OwnArtifacts() {
			if !policy.Covers(a) {
				continue
			}
			Hold(wf) // It may have been dropped after a failure.
			if after.OwnArtifacts().Get(a.Name) == nil && !slices.ContainsFunc(discarded, func(other api.Artifact) bool { return samePlace(a, other) }) {
				discarded = append(discarded, a)
			}
		}
	}
	wf.Status.ArtifactGC.Discarded = discarded
	setFailure(wf, "")
}

func samePlace(a, b api.Artifact) bool { return reflect.DeepEqual(a.Location, b.Location) }

// setFailure sets the condition, or without a message removes it.
func setFailure(wf *api.Workflow, message string) {
	conditions := &wf.Status.Conditions
	switch i := slices.IndexFunc(*conditions, func(c api.Condition) bool { return c.Type == api.ConditionArtifactGCError }); {
	case i >= 0 && message == "":
		*conditions = slices.Delete(*conditions, i, i+1)
	case i >= 0:
		(*conditions)[i].Message = message
	case message != "":
		*conditions = append(*conditions, api.Condition{Type: api.ConditionArtifactGCError, Status: "True", Message: message})
	}
}
