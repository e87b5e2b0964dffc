package api

import (
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
)

// Provisions are the objects that a workflow has made for it, for as long as it runs.
type Provisions struct {
	// VolumeClaimTemplates are mounted by name, as volumes are. A workflow's list replaces that of its workflowTemplateRef.
	VolumeClaimTemplates []corev1.PersistentVolumeClaim    `json:"volumeClaimTemplates,omitempty"`
	VolumeClaimGC        VolumeClaimGC                     `json:"volumeClaimGC,omitzero"`
	PodDisruptionBudget  *policyv1.PodDisruptionBudgetSpec `json:"podDisruptionBudget,omitempty"`
}

// VolumeClaimGC says when claims are deleted before their workflow is.
type VolumeClaimGC struct {
	// Strategy is [OnWorkflowCompletion], or [OnWorkflowSuccess], which is the default.
	Strategy PodGCStrategy `json:"strategy,omitempty"`
}
