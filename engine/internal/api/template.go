package api

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/artifact"
)

// Template is one unit of work. Exactly one of the fields from Container to Data is set.
type Template struct {
	Name        string            `json:"name,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
	Inputs      Inputs            `json:"inputs,omitzero"`
	Outputs     Outputs           `json:"outputs,omitzero"`

	Container    *corev1.Container `json:"container,omitempty"`
	ContainerSet *ContainerSet     `json:"containerSet,omitempty"`
	Script       *Script           `json:"script,omitempty"`
	Steps        [][]Step          `json:"steps,omitempty"`
	DAG          *DAG              `json:"dag,omitempty"`
	Suspend      *Suspend          `json:"suspend,omitempty"`
	Resource     *Resource         `json:"resource,omitempty"`
	HTTP         *HTTP             `json:"http,omitempty"`
	Data         *Data             `json:"data,omitempty"`

	RetryStrategy         *RetryStrategy   `json:"retryStrategy,omitempty"`
	ActiveDeadlineSeconds Text             `json:"activeDeadlineSeconds,omitempty"`
	Timeout               string           `json:"timeout,omitempty"`
	PendingTimeout        string           `json:"pendingTimeout,omitempty"`
	FailFast              bool             `json:"failFast,omitempty"`
	Daemon                bool             `json:"daemon,omitempty"`
	Parallelism           *int64           `json:"parallelism,omitempty"`
	Synchronization       *Synchronization `json:"synchronization,omitempty"`
	Memoize               *Memoize         `json:"memoize,omitempty"`
	// Metrics is accepted with a note. No metric is emitted.
	Metrics json.RawMessage `json:"metrics,omitempty"`
	// Resources is accepted with a note. It is no field of the API, and Argo passes over it.
	Resources json.RawMessage `json:"resources,omitempty"`
	// ArchiveLocation is the folder of the outputs that name no place, and says whether logs are kept.
	ArchiveLocation artifact.Location `json:"archiveLocation,omitzero"`

	PodSettings       `json:",inline"`
	PodSpecPatch      string          `json:"podSpecPatch,omitempty"`
	Metadata          Metadata        `json:"metadata,omitzero"`
	PriorityClassName string          `json:"priorityClassName,omitempty"`
	InitContainers    []UserContainer `json:"initContainers,omitempty" patchStrategy:"merge" patchMergeKey:"name"`
	Sidecars          []UserContainer `json:"sidecars,omitempty" patchStrategy:"merge" patchMergeKey:"name"`

	// Unsupported has the paths of the fields that decoding left out, with those of its inline templates. It must not run if there are any.
	Unsupported []string `json:"-"`
}

// NodeType returns the type of the node that runs the template once, or "" if it has no body.
func (t *Template) NodeType() NodeType {
	switch {
	case t.Container != nil, t.ContainerSet != nil, t.Script != nil, t.Resource != nil, t.Data != nil:
		return NodePod
	case t.HTTP != nil:
		return NodeHTTP
	case t.Steps != nil:
		return NodeSteps
	case t.DAG != nil:
		return NodeDAG
	case t.Suspend != nil:
		return NodeSuspend
	}
	return ""
}

// MostChildren is the template's parallelism. Zero or less is no limit.
func (t *Template) MostChildren() int64 {
	if t.Parallelism == nil {
		return 0
	}
	return *t.Parallelism
}

// Calls returns the template's steps or tasks, in the order written.
func (t *Template) Calls() []*Step {
	var calls []*Step
	for _, group := range t.Steps {
		for i := range group {
			calls = append(calls, &group[i])
		}
	}
	if t.DAG != nil {
		for i := range t.DAG.Tasks {
			calls = append(calls, &t.DAG.Tasks[i].Step)
		}
	}
	return calls
}

// Script is a container whose last argument is a file that holds Source.
type Script struct {
	corev1.Container `json:",inline"`
	Source           string `json:"source,omitempty"`
}

// ContainerSet runs several containers in one pod, each once its dependencies have succeeded.
type ContainerSet struct {
	Containers []SetContainer `json:"containers,omitempty"`
	// VolumeMounts are added to every container.
	VolumeMounts  []corev1.VolumeMount `json:"volumeMounts,omitempty"`
	RetryStrategy *SetRetryStrategy    `json:"retryStrategy,omitempty"`
}

// HasOwnMount reports a volume that only containers of the template's set mount, each for itself.
func (t *Template) HasOwnMount() bool {
	if t.ContainerSet == nil {
		return false
	}
	others := slices.Clone(t.ContainerSet.VolumeMounts)
	for _, container := range slices.Concat(t.InitContainers, t.Sidecars) {
		others = append(others, container.VolumeMounts...)
	}
	return slices.ContainsFunc(t.ContainerSet.Containers, func(member SetContainer) bool {
		return slices.ContainsFunc(member.VolumeMounts, func(own corev1.VolumeMount) bool {
			return !slices.ContainsFunc(others, func(other corev1.VolumeMount) bool { return other.Name == own.Name })
		})
	})
}

// SetContainer is one container of a set.
type SetContainer struct {
	corev1.Container `json:",inline"`
	Dependencies     []string `json:"dependencies,omitempty"`
}

// SetRetryStrategy runs a failing command again inside its container.
type SetRetryStrategy struct {
	// Retries is how many tries may follow the first.
	Retries  Text `json:"retries,omitempty"`
	Duration Text `json:"duration,omitempty"`
}

// UserContainer is an init container or a sidecar.
type UserContainer struct {
	corev1.Container   `json:",inline"`
	MirrorVolumeMounts bool `json:"mirrorVolumeMounts,omitempty"`
}

// Suspend waits for a resume, or for Duration if that is set.
type Suspend struct {
	Duration Text `json:"duration,omitempty"`
}

// Step calls a template from a steps template. It is also the common part of a DAG task.
type Step struct {
	Name         string            `json:"name,omitempty"`
	Template     string            `json:"template,omitempty"`
	TemplateRef  *TemplateRef      `json:"templateRef,omitempty"`
	Inline       *Template         `json:"inline,omitempty"`
	Arguments    Arguments         `json:"arguments,omitzero"`
	When         string            `json:"when,omitempty"`
	WithItems    []json.RawMessage `json:"withItems,omitempty"`
	WithParam    string            `json:"withParam,omitempty"`
	WithSequence *Sequence         `json:"withSequence,omitempty"`
	ContinueOn   *ContinueOn       `json:"continueOn,omitempty"`
	OnExit       string            `json:"onExit,omitempty"`
	Hooks        map[string]Hook   `json:"hooks,omitempty"`
}

// Loops reports whether the step runs once for each item of a list.
func (s *Step) Loops() bool {
	return len(s.WithItems) > 0 || s.WithParam != "" || s.WithSequence != nil
}

// TemplateRef names one template of a WorkflowTemplate.
type TemplateRef struct {
	Name         string `json:"name,omitempty"`
	Template     string `json:"template,omitempty"`
	ClusterScope bool   `json:"clusterScope,omitempty"`
}

// Sequence is a loop over numbers.
type Sequence struct {
	Count  Text   `json:"count,omitempty"`
	Start  Text   `json:"start,omitempty"`
	End    Text   `json:"end,omitempty"`
	Format string `json:"format,omitempty"`
}

// ContinueOn lists the unsuccessful phases of a step that do not stop its template.
type ContinueOn struct {
	Error  bool `json:"error,omitempty"`
	Failed bool `json:"failed,omitempty"`
}

// Tolerates reports whether the phase is one of those listed. Nil lists none.
func (c *ContinueOn) Tolerates(p Phase) bool {
	return c != nil && (c.Error && p == Error || c.Failed && p == Failed)
}

// DAG runs tasks as their dependencies allow.
type DAG struct {
	Tasks    []Task `json:"tasks,omitempty"`
	Target   string `json:"target,omitempty"`
	FailFast *bool  `json:"failFast,omitempty"`
}

// Task is a step with dependencies.
type Task struct {
	Step         `json:",inline"`
	Dependencies []string `json:"dependencies,omitempty"`
	Depends      string   `json:"depends,omitempty"`
}

// RetryStrategy says when a template runs again.
type RetryStrategy struct {
	Limit       Text           `json:"limit,omitempty"`
	RetryPolicy RetryPolicy    `json:"retryPolicy,omitempty"`
	Backoff     *Backoff       `json:"backoff,omitempty"`
	Expression  string         `json:"expression,omitempty"`
	Affinity    *RetryAffinity `json:"affinity,omitempty"`
}

// RetryAffinity says where a further attempt may run.
type RetryAffinity struct {
	// NodeAntiAffinity keeps it off the hosts on which earlier ones failed.
	NodeAntiAffinity *struct{} `json:"nodeAntiAffinity,omitempty"`
}

// RetryPolicy says which unsuccessful attempts may be retried.
type RetryPolicy string

// The retry policies.
const (
	RetryAlways           RetryPolicy = "Always"
	RetryOnFailure        RetryPolicy = "OnFailure"
	RetryOnError          RetryPolicy = "OnError"
	RetryOnTransientError RetryPolicy = "OnTransientError"
)

// Backoff spaces attempts out. A duration without a unit is in seconds.
type Backoff struct {
	Duration    Text `json:"duration,omitempty"`
	Factor      Text `json:"factor,omitempty"`
	Cap         Text `json:"cap,omitempty"`
	MaxDuration Text `json:"maxDuration,omitempty"`
}
