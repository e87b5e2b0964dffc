package manifest

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// workflow has the fields of the Workflow API that a cluster refuses if a number or a truth value
// is quoted, or is bare where text is due. The harness may not borrow an engine's types for this.
type workflow struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     WorkflowSpec      `json:"spec"`
}

// WorkflowSpec is the shape of a Workflow's spec.
type WorkflowSpec struct {
	podSettings
	ActiveDeadlineSeconds int64            `json:"activeDeadlineSeconds"`
	Suspend               bool             `json:"suspend"`
	ArchiveLogs           bool             `json:"archiveLogs"`
	HostNetwork           bool             `json:"hostNetwork"`
	TTLStrategy           map[string]int32 `json:"ttlStrategy"`
	PodMetadata           labelled         `json:"podMetadata"`
	WorkflowMetadata      labelled         `json:"workflowMetadata"`
	WorkflowTemplateRef   reference        `json:"workflowTemplateRef"`
	Hooks                 map[string]call  `json:"hooks"`
	Templates             []template       `json:"templates"`
	TemplateDefaults      template         `json:"templateDefaults"`
}

// podSettings are common to a spec and a template.
type podSettings struct {
	Parallelism                  int64                     `json:"parallelism"`
	Priority                     int32                     `json:"priority"`
	AutomountServiceAccountToken bool                      `json:"automountServiceAccountToken"`
	NodeSelector                 map[string]string         `json:"nodeSelector"`
	SecurityContext              corev1.PodSecurityContext `json:"securityContext"`
	Affinity                     corev1.Affinity           `json:"affinity"`
	Tolerations                  []corev1.Toleration       `json:"tolerations"`
	Volumes                      []corev1.Volume           `json:"volumes"`
	RetryStrategy                struct {
		Backoff struct {
			Duration    string `json:"duration"`
			MaxDuration string `json:"maxDuration"`
			Cap         string `json:"cap"`
		} `json:"backoff"`
	} `json:"retryStrategy"`
}

type template struct {
	podSettings
	Daemon         bool               `json:"daemon"`
	FailFast       bool               `json:"failFast"`
	Metadata       labelled           `json:"metadata"`
	Suspend        map[string]string  `json:"suspend"`
	Container      corev1.Container   `json:"container"`
	Script         corev1.Container   `json:"script"`
	InitContainers []corev1.Container `json:"initContainers"`
	Sidecars       []corev1.Container `json:"sidecars"`
	ContainerSet   struct {
		Containers []corev1.Container `json:"containers"`
	} `json:"containerSet"`
	Steps [][]call `json:"steps"`
	DAG   struct {
		FailFast bool   `json:"failFast"`
		Tasks    []call `json:"tasks"`
	} `json:"dag"`
}

// call is a step, a task or a hook.
type call struct {
	When        string          `json:"when"`
	Expression  string          `json:"expression"`
	ContinueOn  map[string]bool `json:"continueOn"`
	TemplateRef reference       `json:"templateRef"`
	Inline      *template       `json:"inline"`
	Hooks       map[string]call `json:"hooks"`
}

type reference struct {
	ClusterScope bool `json:"clusterScope"`
}

type labelled struct {
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
}
