package flow

import "encoding/json"

// These types are parts of the API, and are written into a manifest as they are.

// Settings are fields of a workflow's spec.
type Settings struct {
	RetryStrategy         *RetryStrategy   `json:"retryStrategy,omitzero"`
	TemplateDefaults      *Options         `json:"templateDefaults,omitzero"`
	ActiveDeadlineSeconds int              `json:"activeDeadlineSeconds,omitzero"`
	Parallelism           int              `json:"parallelism,omitzero"`
	Synchronization       *Synchronization `json:"synchronization,omitzero"`
	Priority              int              `json:"priority,omitzero"`
	Suspend               bool             `json:"suspend,omitzero"`
	TTLStrategy           *TTLStrategy     `json:"ttlStrategy,omitzero"`
	PodGC                 *PodGC           `json:"podGC,omitzero"`
	PodMetadata           *Metadata        `json:"podMetadata,omitzero"`
	WorkflowMetadata      *Metadata        `json:"workflowMetadata,omitzero"`
	PodSpecPatch          string           `json:"podSpecPatch,omitzero"`
	ArchiveLogs           bool             `json:"archiveLogs,omitzero"`
	ArtifactGC            *Collection      `json:"artifactGC,omitzero"`
	VolumeClaimTemplates  json.RawMessage  `json:"volumeClaimTemplates,omitzero"`
	VolumeClaimGC         *Collection      `json:"volumeClaimGC,omitzero"`
	PodDisruptionBudget   json.RawMessage  `json:"podDisruptionBudget,omitzero"`
}

// Claims is the one claim that pods can mount.
func Claims() json.RawMessage {
	return json.RawMessage(`[{"metadata":{"name":"` + claimName + `"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Mi"}}}}]`)
}

// Budget lets no pod be evicted.
func Budget() json.RawMessage { return json.RawMessage(`{"minAvailable":9999}`) }

// Options are fields of a template of any kind.
type Options struct {
	RetryStrategy         *RetryStrategy    `json:"retryStrategy,omitzero"`
	ActiveDeadlineSeconds json.RawMessage   `json:"activeDeadlineSeconds,omitzero"`
	Timeout               string            `json:"timeout,omitzero"`
	PendingTimeout        string            `json:"pendingTimeout,omitzero"`
	Parallelism           int               `json:"parallelism,omitzero"`
	FailFast              bool              `json:"failFast,omitzero"`
	Daemon                bool              `json:"daemon,omitzero"`
	Synchronization       *Synchronization  `json:"synchronization,omitzero"`
	Metadata              *Metadata         `json:"metadata,omitzero"`
	PodSpecPatch          string            `json:"podSpecPatch,omitzero"`
	NodeSelector          map[string]string `json:"nodeSelector,omitzero"`
	Memoize               *Memoize          `json:"memoize,omitzero"`
	ArchiveLocation       *Logs             `json:"archiveLocation,omitzero"`
}

// Memoize has a template run once for each key.
type Memoize struct {
	Key    string          `json:"key" shrink:"keep"`
	MaxAge string          `json:"maxAge" shrink:"keep"`
	Cache  json.RawMessage `json:"cache" shrink:"keep"`
}

// NewMemoize names the play's one cache.
func NewMemoize(key, maxAge string) *Memoize {
	return &Memoize{key, maxAge, json.RawMessage(`{"configMap":{"name":"wfconform-memo"}}`)}
}

// Logs has a template's logs saved.
type Logs struct {
	ArchiveLogs bool `json:"archiveLogs" shrink:"keep"`
}

// Control says whether and how often a call is made.
type Control struct {
	Dependencies []string          `json:"dependencies,omitzero"`
	Depends      string            `json:"depends,omitzero"`
	When         string            `json:"when,omitzero"`
	Expression   string            `json:"expression,omitzero"`
	WithItems    []json.RawMessage `json:"withItems,omitzero"`
	WithParam    string            `json:"withParam,omitzero"`
	WithSequence *Sequence         `json:"withSequence,omitzero"`
	ContinueOn   *ContinueOn       `json:"continueOn,omitzero"`
}

// Loops reports a call that is made for each item of a list.
func (c Control) Loops() bool {
	return c.WithItems != nil || c.WithParam != "" || c.WithSequence != nil
}

// Plan is the fields of a DAG besides its tasks.
type Plan struct {
	Target   string `json:"target,omitzero"`
	FailFast *bool  `json:"failFast,omitzero"`
}

// Sequence is a loop over numbers.
type Sequence struct {
	Count  string `json:"count,omitzero"`
	Start  string `json:"start,omitzero"`
	End    string `json:"end,omitzero"`
	Format string `json:"format,omitzero"`
}

// ContinueOn lists the phases that are tolerated.
type ContinueOn struct {
	Failed bool `json:"failed,omitzero"`
	Error  bool `json:"error,omitzero"`
}

// Parameter is an argument, an input or an output.
type Parameter struct {
	Name       string     `json:"name" shrink:"keep"`
	Value      *string    `json:"value,omitzero"`
	Default    *string    `json:"default,omitzero"`
	ValueFrom  *ValueFrom `json:"valueFrom,omitzero"`
	GlobalName string     `json:"globalName,omitzero"`
}

// ValueFrom is the source of a parameter.
type ValueFrom struct {
	Path            string    `json:"path,omitzero"`
	Parameter       string    `json:"parameter,omitzero"`
	Expression      string    `json:"expression,omitzero"`
	JSONPath        string    `json:"jsonPath,omitzero"`
	Supplied        *struct{} `json:"supplied,omitzero"`
	ConfigMapKeyRef *Key      `json:"configMapKeyRef,omitzero"`
	Default         *string   `json:"default,omitzero"`
}

// Key is a key of a ConfigMap.
type Key struct {
	Name string `json:"name" shrink:"keep"`
	Key  string `json:"key" shrink:"keep"`
}

// RetryStrategy says when a template runs again. Without a limit, most would never end.
type RetryStrategy struct {
	Limit       json.RawMessage `json:"limit,omitzero" shrink:"keep"`
	RetryPolicy string          `json:"retryPolicy,omitzero"`
	Expression  string          `json:"expression,omitzero"`
	Backoff     *Backoff        `json:"backoff,omitzero"`
}

// Backoff spaces attempts out.
type Backoff struct {
	Duration    string `json:"duration,omitzero" shrink:"keep"`
	Factor      int    `json:"factor,omitzero"`
	Cap         string `json:"cap,omitzero"`
	MaxDuration string `json:"maxDuration,omitzero"`
}

// Synchronization lists locks.
type Synchronization struct {
	Mutexes    []*Mutex     `json:"mutexes,omitzero"`
	Semaphores []*Semaphore `json:"semaphores,omitzero"`
	// Mutex and Semaphore are the older spellings, which count beside the lists.
	Mutex     *Mutex     `json:"mutex,omitzero"`
	Semaphore *Semaphore `json:"semaphore,omitzero"`
}

// Mutex admits one holder.
type Mutex struct {
	Name string `json:"name" shrink:"keep"`
}

// Semaphore admits as many holders as a ConfigMap says.
type Semaphore struct {
	ConfigMapKeyRef Key `json:"configMapKeyRef"`
}

// TTLStrategy says how long a finished workflow is kept.
type TTLStrategy struct {
	SecondsAfterCompletion *int `json:"secondsAfterCompletion,omitzero"`
	SecondsAfterSuccess    *int `json:"secondsAfterSuccess,omitzero"`
	SecondsAfterFailure    *int `json:"secondsAfterFailure,omitzero"`
}

// PodGC says which pods are deleted, and when.
type PodGC struct {
	Strategy            string    `json:"strategy,omitzero"`
	DeleteDelayDuration string    `json:"deleteDelayDuration,omitzero"`
	LabelSelector       *Selector `json:"labelSelector,omitzero"`
}

// Selector chooses pods by their labels.
type Selector struct {
	MatchLabels map[string]string `json:"matchLabels" shrink:"keep"`
}

// Metadata is put on pods, or on the Workflow.
type Metadata struct {
	Labels map[string]string `json:"labels" shrink:"keep"`
}
