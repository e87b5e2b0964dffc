package api

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Spec is the spec of a Workflow or a WorkflowTemplate.
type Spec struct {
	Entrypoint          string               `json:"entrypoint,omitempty"`
	Arguments           Arguments            `json:"arguments,omitzero"`
	Templates           []Template           `json:"templates,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
	TemplateDefaults    *Template            `json:"templateDefaults,omitempty"`
	WorkflowTemplateRef *WorkflowTemplateRef `json:"workflowTemplateRef,omitempty"`
	WorkflowMetadata    *WorkflowMetadata    `json:"workflowMetadata,omitempty"`

	OnExit                string           `json:"onExit,omitempty"`
	Hooks                 map[string]Hook  `json:"hooks,omitempty"`
	RetryStrategy         *RetryStrategy   `json:"retryStrategy,omitempty"`
	ActiveDeadlineSeconds *int64           `json:"activeDeadlineSeconds,omitempty"`
	TTLStrategy           *TTLStrategy     `json:"ttlStrategy,omitempty"`
	Suspend               bool             `json:"suspend,omitempty"`
	Shutdown              Shutdown         `json:"shutdown,omitempty"`
	Parallelism           int64            `json:"parallelism,omitempty"`
	Synchronization       *Synchronization `json:"synchronization,omitempty"`
	// Priority orders the workflows that wait for a lock. The highest goes first.
	Priority *int32 `json:"priority,omitempty"`
	PodGC    *PodGC `json:"podGC,omitempty"`
	// Metrics is accepted with a note. No metric is emitted.
	Metrics json.RawMessage `json:"metrics,omitempty"`

	ArtifactRepositoryRef *RepositoryRef      `json:"artifactRepositoryRef,omitempty"`
	ArtifactGC            *WorkflowArtifactGC `json:"artifactGC,omitempty"`
	ArchiveLogs           *bool               `json:"archiveLogs,omitempty"`

	Provisions `json:",inline"`

	PodSettings          `json:",inline"`
	PodSpecPatch         string                        `json:"podSpecPatch,omitempty"`
	PodMetadata          Metadata                      `json:"podMetadata,omitzero"`
	PodPriorityClassName string                        `json:"podPriorityClassName,omitempty"`
	ImagePullSecrets     []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
	HostNetwork          bool                          `json:"hostNetwork,omitempty"`
	DNSPolicy            corev1.DNSPolicy              `json:"dnsPolicy,omitempty"`
	DNSConfig            *corev1.PodDNSConfig          `json:"dnsConfig,omitempty"`

	// Unsupported has the paths of the fields that [DecodeSpec] left out, but for those of Templates.
	Unsupported []string `json:"-"`
}

// PodSettings pass through to pods. A template's setting replaces the workflow's,
// except that volumes and host aliases add up.
type PodSettings struct {
	ServiceAccountName           string                     `json:"serviceAccountName,omitempty"`
	AutomountServiceAccountToken *bool                      `json:"automountServiceAccountToken,omitempty"`
	SecurityContext              *corev1.PodSecurityContext `json:"securityContext,omitempty"`
	NodeSelector                 map[string]string          `json:"nodeSelector,omitempty"`
	Affinity                     *corev1.Affinity           `json:"affinity,omitempty"`
	Tolerations                  []corev1.Toleration        `json:"tolerations,omitempty" patchStrategy:"merge" patchMergeKey:"key"`
	SchedulerName                string                     `json:"schedulerName,omitempty"`
	HostAliases                  []corev1.HostAlias         `json:"hostAliases,omitempty" patchStrategy:"merge" patchMergeKey:"ip"`
	Volumes                      []corev1.Volume            `json:"volumes,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	PodResources   *corev1.ResourceRequirements `json:"podResources,omitempty"`
	ResourceClaims []corev1.PodResourceClaim    `json:"resourceClaims,omitempty"`
}

// Metadata is labels and annotations to put on an object.
type Metadata struct {
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`

	// These are accepted with a note. They are no fields of the API here, and Argo passes over them.
	Name         string `json:"name,omitempty"`
	GenerateName string `json:"generateName,omitempty"`
	Namespace    string `json:"namespace,omitempty"`
}

// Stray lists the fields that are set, but have no effect.
func (m Metadata) Stray() (fields []string) {
	for _, field := range [][2]string{{"name", m.Name}, {"generateName", m.GenerateName}, {"namespace", m.Namespace}} {
		if field[1] != "" {
			fields = append(fields, field[0])
		}
	}
	return fields
}

// WorkflowMetadata is put on the Workflow when it starts.
type WorkflowMetadata struct {
	Metadata   `json:",inline"`
	LabelsFrom map[string]LabelSource `json:"labelsFrom,omitempty"`
}

// LabelSource computes a label's value.
type LabelSource struct {
	Expression string `json:"expression"`
}

// WorkflowTemplateRef names the WorkflowTemplate whose spec a workflow runs.
type WorkflowTemplateRef struct {
	Name         string `json:"name,omitempty"`
	ClusterScope bool   `json:"clusterScope,omitempty"`
}

// TTLStrategy says how long a finished workflow is kept.
type TTLStrategy struct {
	SecondsAfterCompletion *int32 `json:"secondsAfterCompletion,omitempty"`
	SecondsAfterSuccess    *int32 `json:"secondsAfterSuccess,omitempty"`
	SecondsAfterFailure    *int32 `json:"secondsAfterFailure,omitempty"`
}

// PodGC says which pods are deleted before their workflow is, and when.
type PodGC struct {
	Strategy      PodGCStrategy         `json:"strategy,omitempty"`
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`
	// DeleteDelayDuration defaults to 5 seconds.
	DeleteDelayDuration Text `json:"deleteDelayDuration,omitempty"`
}

// PodGCStrategy names the event after which a pod is deleted.
type PodGCStrategy string

// The pod GC strategies.
const (
	OnPodCompletion      PodGCStrategy = "OnPodCompletion"
	OnPodSuccess         PodGCStrategy = "OnPodSuccess"
	OnWorkflowCompletion PodGCStrategy = "OnWorkflowCompletion"
	OnWorkflowSuccess    PodGCStrategy = "OnWorkflowSuccess"
)

// Shutdown is a user's request to end a workflow early.
type Shutdown string

// Stop runs exit handlers; Terminate does not.
const (
	Stop      Shutdown = "Stop"
	Terminate Shutdown = "Terminate"
)

// ExitHook is the one hook name with a meaning: it runs after its subject ends.
const ExitHook = "exit"

// Hook runs a template when its expression is first seen true.
type Hook struct {
	Template    string       `json:"template,omitempty"`
	TemplateRef *TemplateRef `json:"templateRef,omitempty"`
	Arguments   Arguments    `json:"arguments,omitzero"`
	Expression  string       `json:"expression,omitempty"`
}
