package api

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Workflow is one run of a spec. It decodes from JSON whatever its spec and status hold,
// so that one malformed object cannot stop a whole list or watch.
type Workflow struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	// Spec is kept as written, which preserves unknown fields. Read it with [Decode] into a [Spec].
	Spec   json.RawMessage `json:"spec,omitempty"`
	Status Status          `json:"status,omitzero"`
}

// Clone returns a copy whose metadata, status fields and node map can be changed without touching w.
// What a node points to is shared: replace it rather than change it.
func (w *Workflow) Clone() *Workflow {
	c := w.CloneSharingNodes()
	c.Status.Nodes = maps.Clone(w.Status.Nodes)
	return c
}

// CloneSharingNodes is Clone for a caller that replaces the node map, or leaves it alone.
func (w *Workflow) CloneSharingNodes() *Workflow {
	c := *w
	c.ObjectMeta = *w.DeepCopy()
	c.Status.StoredTemplates = maps.Clone(w.Status.StoredTemplates)
	c.Status.Conditions = slices.Clone(w.Status.Conditions)
	return &c
}

// SpecInForce is the stored spec if there is one, and else the workflow's own.
func (w *Workflow) SpecInForce() json.RawMessage {
	if len(w.Status.StoredSpec) > 0 {
		return w.Status.StoredSpec
	}
	return w.Spec
}

// Phase is the state of a workflow or a node. A workflow is never Skipped or Omitted.
type Phase string

// The phases.
const (
	Pending   Phase = "Pending"
	Running   Phase = "Running"
	Succeeded Phase = "Succeeded"
	Failed    Phase = "Failed"
	Error     Phase = "Error"
	Skipped   Phase = "Skipped"
	Omitted   Phase = "Omitted"
)

// Finished reports whether the phase is final.
func (p Phase) Finished() bool { return p.Completed() || p == Skipped || p == Omitted }

// Completed reports whether the phase is the outcome of running something.
func (p Phase) Completed() bool { return p == Succeeded || p.Unsuccessful() }

// Unsuccessful reports whether the phase is Failed or Error.
func (p Phase) Unsuccessful() bool { return p == Failed || p == Error }

// Status is all the state that the engine keeps.
type Status struct {
	Phase           Phase           `json:"phase,omitempty"`
	Message         string          `json:"message,omitempty"`
	StartedAt       metav1.Time     `json:"startedAt,omitzero"`
	FinishedAt      metav1.Time     `json:"finishedAt,omitzero"`
	Progress        string          `json:"progress,omitempty"`
	Conditions      []Condition     `json:"conditions,omitempty"`
	Nodes           map[string]Node `json:"nodes,omitempty"`
	Outputs         *Outputs        `json:"outputs,omitempty"`
	Synchronization LockStatus      `json:"synchronization,omitzero"`
	// Repository freezes the artifact repository.
	Repository *RepositoryStatus `json:"artifactRepositoryRef,omitempty"`
	// Claims are those of volumeClaimTemplates that exist, as volumes. Replace the list rather than change it.
	Claims     []corev1.Volume  `json:"persistentVolumeClaims,omitempty"`
	ArtifactGC ArtifactGCStatus `json:"artifactGCStatus,omitzero"`
	// StoredTemplates freezes each template reached through a templateRef.
	StoredTemplates map[string]json.RawMessage `json:"storedTemplates,omitempty"`
	// StoredSpec freezes the workflowTemplateRef's spec, merged with the workflow's own.
	StoredSpec json.RawMessage `json:"storedWorkflowTemplateSpec,omitempty"`
	// CompressedNodes is how a large workflow's nodes were stored: JSON, gzipped. Decoding fills Nodes from it,
	// and [Workflow.ForStorage] makes it anew, so only the store need look at it.
	CompressedNodes []byte `json:"compressedNodes,omitempty"`

	// Malformed says why the stored status could not be decoded. The other fields are then empty.
	Malformed string `json:"-"`
}

// UnmarshalJSON records a decoding error in Malformed instead of returning it.
func (s *Status) UnmarshalJSON(data []byte) error {
	type plain Status
	*s = Status{}
	if err := json.Unmarshal(data, (*plain)(s)); err != nil {
		*s = Status{Malformed: err.Error()}
	} else if err := s.inflate(); err != nil {
		*s = Status{Malformed: "compressedNodes: " + err.Error()}
	}
	return nil
}

// Condition is one entry of status.conditions.
type Condition struct {
	Type    string                 `json:"type"`
	Status  metav1.ConditionStatus `json:"status"`
	Message string                 `json:"message,omitempty"`
}

// The condition types.
const (
	ConditionCompleted  = "Completed"
	ConditionPodRunning = "PodRunning"
)

// SetCondition adds the condition or replaces the one of its type.
func (s *Status) SetCondition(conditionType string, holds bool) {
	c := Condition{Type: conditionType, Status: metav1.ConditionFalse}
	if holds {
		c.Status = metav1.ConditionTrue
	}
	if i := slices.IndexFunc(s.Conditions, func(c Condition) bool { return c.Type == conditionType }); i >= 0 {
		s.Conditions[i] = c
		return
	}
	s.Conditions = append(s.Conditions, c)
}

// WorkflowTemplate is a WorkflowTemplate or a ClusterWorkflowTemplate.
type WorkflowTemplate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              json.RawMessage `json:"spec,omitempty"`
}

// SetField returns the JSON object with one top-level field replaced, or removed if value is nil.
func SetField(object json.RawMessage, name string, value any) (json.RawMessage, error) {
	var fields map[string]json.RawMessage
	if len(object) > 0 {
		if err := json.Unmarshal(object, &fields); err != nil {
			return nil, fmt.Errorf("setting %s: %w", name, err)
		}
	}
	if fields == nil {
		fields = map[string]json.RawMessage{}
	}
	delete(fields, name)
	if value != nil {
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, fmt.Errorf("setting %s: %w", name, err)
		}
		fields[name] = encoded
	}
	return json.Marshal(fields)
}
