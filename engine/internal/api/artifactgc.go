package api

// FinalizerArtifactGC keeps a deleted Workflow until its artifacts have been deleted.
const FinalizerArtifactGC = "workflows.argoproj.io/artifact-gc"

// ConditionArtifactGCError is true while an artifact that is due could not be deleted.
const ConditionArtifactGCError = "ArtifactGCError"

// ArtifactGCStrategy names the event after which an output artifact is deleted.
type ArtifactGCStrategy string

// The strategies. Without one, an artifact takes its workflow's, and else is kept.
const (
	CollectOnCompletion ArtifactGCStrategy = "OnWorkflowCompletion"
	CollectOnDeletion   ArtifactGCStrategy = "OnWorkflowDeletion"
	CollectNever        ArtifactGCStrategy = "Never"
)

// ArtifactGC says when an artifact is deleted, and how the pod that does so runs.
type ArtifactGC struct {
	Strategy           ArtifactGCStrategy `json:"strategy,omitempty"`
	PodMetadata        Metadata           `json:"podMetadata,omitzero"`
	ServiceAccountName string             `json:"serviceAccountName,omitempty"`
}

// WorkflowArtifactGC has the defaults for all artifacts of a workflow.
type WorkflowArtifactGC struct {
	ArtifactGC `json:",inline"`
	// ForceFinalizerRemoval lets the Workflow go although a deletion has failed.
	ForceFinalizerRemoval bool   `json:"forceFinalizerRemoval,omitempty"`
	PodSpecPatch          string `json:"podSpecPatch,omitempty"`
}

// ArtifactGCStatus is what the nodes cannot tell of the artifacts that are yet to be deleted.
type ArtifactGCStatus struct {
	// Discarded are the outputs of nodes that a manual retry has removed.
	Discarded Artifacts `json:"discarded,omitempty"`
}

// OwnArtifacts returns the outputs that the node's own pod has saved. Any other node, and a cache hit, only passes on those of others.
func (n *Node) OwnArtifacts() Artifacts {
	if n.Type != NodePod || n.Outputs == nil || n.IsHit() {
		return nil
	}
	return n.Outputs.Artifacts
}
