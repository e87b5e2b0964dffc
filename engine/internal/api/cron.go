package api

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// KindCronWorkflow is the kind of a [CronWorkflow].
const KindCronWorkflow = "CronWorkflow"

// LabelCronWorkflow names, on a Workflow, the CronWorkflow that started it.
const LabelCronWorkflow = "workflows.argoproj.io/cron-workflow"

// CronWorkflow starts workflows on a schedule. Like a [Workflow], it decodes whatever its spec and status hold.
type CronWorkflow struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	// Spec is kept as written. Read it with [Decode] into a [CronSpec].
	Spec   json.RawMessage `json:"spec,omitempty"`
	Status CronStatus      `json:"status,omitzero"`
}

// Clone returns a copy whose metadata and status can be changed without touching c.
func (c *CronWorkflow) Clone() *CronWorkflow {
	clone := *c
	clone.ObjectMeta = *c.DeepCopy()
	clone.Status.Active, clone.Status.Conditions = slices.Clone(c.Status.Active), slices.Clone(c.Status.Conditions)
	return &clone
}

// CronSpec is the spec of a CronWorkflow.
type CronSpec struct {
	Schedules []string `json:"schedules,omitempty"`
	// Schedule is the spelling of 3.5, which Argo 4.0 dropped. It stands for a list of one, and draws a note.
	Schedule string `json:"schedule,omitempty"`
	// Timezone is an IANA name. Default: UTC.
	Timezone          string            `json:"timezone,omitempty"`
	Suspend           bool              `json:"suspend,omitempty"`
	When              string            `json:"when,omitempty"`
	ConcurrencyPolicy ConcurrencyPolicy `json:"concurrencyPolicy,omitempty"`
	// StartingDeadlineSeconds is for how long a tick that was missed may still start its workflow.
	StartingDeadlineSeconds int64         `json:"startingDeadlineSeconds,omitempty"`
	StopStrategy            *StopStrategy `json:"stopStrategy,omitempty"`
	// The history limits default to 3 and 1, also if they are negative.
	SuccessfulJobsHistoryLimit *int32 `json:"successfulJobsHistoryLimit,omitempty"`
	FailedJobsHistoryLimit     *int32 `json:"failedJobsHistoryLimit,omitempty"`
	// Of WorkflowMetadata, the labels, annotations and finalizers have an effect.
	WorkflowMetadata metav1.ObjectMeta `json:"workflowMetadata,omitzero"`
	WorkflowSpec     json.RawMessage   `json:"workflowSpec,omitempty"`
}

// ConcurrencyPolicy says what a tick does while an earlier workflow is unfinished.
type ConcurrencyPolicy string

// The concurrency policies. Allow is the default.
const (
	Allow   ConcurrencyPolicy = "Allow"
	Forbid  ConcurrencyPolicy = "Forbid"
	Replace ConcurrencyPolicy = "Replace"
)

// StopStrategy ends the scheduling for good once its expression is true.
type StopStrategy struct {
	Expression string `json:"expression,omitempty"`
}

// CronStatus is what a CronWorkflow has done.
type CronStatus struct {
	Phase CronPhase `json:"phase,omitempty"`
	// Active has the unfinished workflows. One is counted in Succeeded or Failed when it leaves the list.
	Active            []corev1.ObjectReference `json:"active,omitempty"`
	Succeeded         int64                    `json:"succeeded"`
	Failed            int64                    `json:"failed"`
	LastScheduledTime metav1.Time              `json:"lastScheduledTime,omitzero"`
	Conditions        []Condition              `json:"conditions,omitempty"`
}

// UnmarshalJSON reads a malformed status as an empty one.
func (s *CronStatus) UnmarshalJSON(data []byte) error {
	type plain CronStatus
	if json.Unmarshal(data, (*plain)(s)) != nil {
		*s = CronStatus{}
	}
	return nil
}

// CronPhase says whether a CronWorkflow may still start workflows.
type CronPhase string

// The phases of a CronWorkflow.
const (
	CronActive  CronPhase = "Active"
	CronStopped CronPhase = "Stopped"
)

// The types of a CronWorkflow's conditions. Each is there only while it is true.
const (
	ConditionSpecError       = "SpecError"
	ConditionSubmissionError = "SubmissionError"
)

// SetProblem sets the condition of a type to the error's text, or removes it if there is no error. It reports a change.
func (s *CronStatus) SetProblem(conditionType string, problem error) bool {
	i := slices.IndexFunc(s.Conditions, func(c Condition) bool { return c.Type == conditionType })
	if i >= 0 && problem != nil && s.Conditions[i].Message == problem.Error() {
		return false
	}
	if i >= 0 {
		s.Conditions = slices.Delete(s.Conditions, i, i+1)
	}
	if problem != nil {
		s.Conditions = append(s.Conditions, Condition{Type: conditionType, Status: metav1.ConditionTrue, Message: problem.Error()})
	}
	return i >= 0 || problem != nil
}
