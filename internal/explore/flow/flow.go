// Package flow is the explorer's picture of a workflow and of what its user does.
//
// It is a tree, in which each call holds its template. So no edit can leave a name dangling. [Case.Render] gives
// the templates and the calls their names. Until then a call's name is a word such as @a, wherever it is used, and
// a variable of a task is written as one of a step: steps.@a.status.
package flow

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/harness/history"
)

// Case is one workflow to try. Its JSON is stored in a corpus, so fields may be added but not renamed.
type Case struct {
	// Root calls the entrypoint. Its arguments and hooks are the workflow's.
	Root     *Call    `json:"root" shrink:"keep"`
	Settings Settings `json:"settings,omitzero"`
	// Stored puts the spec into a WorkflowTemplate. Override is then what the Workflow itself adds.
	Stored   bool      `json:"stored,omitzero"`
	Override *Override `json:"override,omitzero"`
	// Spare adds a template that nothing calls, and that refers to an input which it lacks.
	Spare bool `json:"spare,omitzero"`
	// Cron has a CronWorkflow start the workflow.
	Cron *Cron `json:"cron,omitzero"`
	// Outage is the verb of the one request that S3 refuses.
	Outage history.StoreVerb `json:"outage,omitzero"`
	// Deletes has the user delete the first Workflow, once all is over.
	Deletes bool `json:"deletes,omitzero"`
	// Actions are taken in order, each once the workflow has come to rest.
	Actions []*Action `json:"actions,omitzero"`
	// Exits are the exit codes of the held pods, in order. Those that are left exit with 0.
	Exits []int `json:"exits,omitzero"`
	// Rewrite names a rewrite. The case is then compared with its rewritten form, and not with another engine.
	Rewrite string `json:"rewrite,omitzero" shrink:"keep"`
}

// Override is the part of a Workflow's spec beside its workflowTemplateRef.
type Override struct {
	Settings  Settings     `json:"settings,omitzero"`
	Arguments []*Parameter `json:"arguments,omitzero"`
}

// Action is something that a user, or a fault, does.
type Action struct {
	// Name is the verb of a scenario's step.
	Name       string            `json:"name" shrink:"keep"`
	Selector   string            `json:"selector,omitzero"`
	Parameters map[string]string `json:"parameters,omitzero"`
	// Force is restartSuccessful in a retry, memoized in a resubmit, and no grace period in a deletion. A tick with it waits for the end.
	Force bool `json:"force,omitzero"`
	// OnLatest aims it at the workflow that was submitted last.
	OnLatest bool `json:"onLatest,omitzero"`
	// Refused has it taken after the workflow's end, when the engine's client must say no.
	Refused bool `json:"refused,omitzero"`
	// Priority and Locks, where set, are what a submitted workflow has in place of the first one's.
	Priority int              `json:"priority,omitzero"`
	Locks    *Synchronization `json:"locks,omitzero"`
}

// The verbs of actions.
const (
	Stop        = "stop"
	Terminate   = "terminate"
	Pause       = "suspend"
	Resume      = "resume"
	Retry       = "retry"
	Resubmit    = "resubmit"
	Submit      = "submit"
	DeletePod   = "deletePod"
	EvictPod    = "evictPod"
	Restart     = "restartEngine"
	Conflict    = "conflict"
	ExpireWatch = "expireWatch"
	// Linger lets every short time limit pass. EditSpec changes the stored spec's label for pods, and RaiseLimit the semaphore `one` to 2.
	Linger     = "linger"
	EditSpec   = "editSpec"
	RaiseLimit = "raiseLimit"
	// Tick lets the CronWorkflow have one more.
	Tick = "tick"
)

// Via says how a call reaches its template. The default is by name.
type Via string

// The other ways.
const (
	Inline           Via = "inline"
	Reference        Via = "templateRef"
	ClusterReference Via = "clusterTemplateRef"
)

// OnExit is the name of the hook that is written as the field onExit, and Exit that of the entry `exit` of hooks.
const (
	OnExit = "onExit"
	Exit   = "exit"
)

// Call is a step, a task, a hook or the entrypoint.
type Call struct {
	Name      string       `json:"name,omitzero" shrink:"keep"`
	Template  *Template    `json:"template" shrink:"keep"`
	Via       Via          `json:"via,omitzero"`
	Arguments []*Parameter `json:"arguments,omitzero"`
	Files     []*Artifact  `json:"files,omitzero"`
	Hooks     []*Call      `json:"hooks,omitzero"`
	// Parallel puts a step into the group of the one before, and AfterGap puts an empty group before it.
	Parallel bool `json:"parallel,omitzero"`
	AfterGap bool `json:"afterGap,omitzero"`
	Control
}

// Kind is what a template runs. The default is a container.
type Kind string

// The other kinds.
const (
	Script   Kind = "script"
	Set      Kind = "containerSet"
	Suspend  Kind = "suspend"
	Steps    Kind = "steps"
	DAG      Kind = "dag"
	Resource Kind = "resource"
	HTTP     Kind = "http"
	Data     Kind = "data"
)

// Template is what a call runs.
type Template struct {
	Kind    Kind         `json:"kind,omitzero" shrink:"keep"`
	Inputs  []*Parameter `json:"inputs,omitzero"`
	Outputs []*Parameter `json:"outputs,omitzero"`
	// Takes and Gives are the artifacts among its inputs and outputs.
	Takes []*Artifact `json:"takes,omitzero"`
	Gives []*Artifact `json:"gives,omitzero"`
	// Calls are the steps or tasks, and Plan is the rest of a DAG.
	Calls []*Call `json:"calls,omitzero"`
	Plan  Plan    `json:"plan,omitzero"`
	// Value is what a pod gets as its variable V, writes to its output file and, with Prints, prints.
	Value  string `json:"value,omitzero"`
	Prints bool   `json:"prints,omitzero"`
	// Ending is the last command of a pod. The default succeeds.
	Ending string `json:"ending,omitzero"`
	// Members are the containers of a set besides main.
	Members []*Member `json:"members,omitzero"`
	// Retries is how often the containers of a set are tried again.
	Retries *int `json:"retries,omitzero"`
	// Sidecar and Init are the commands of further containers.
	Sidecar string `json:"sidecar,omitzero"`
	Init    string `json:"init,omitzero"`
	// Duration is that of a suspension.
	Duration string `json:"duration,omitzero"`
	// Mounts has a pod use the workflow's claim.
	Mounts    bool      `json:"mounts,omitzero"`
	Operation Operation `json:"operation,omitzero"`
	Request   Request   `json:"request,omitzero"`
	Listing   Listing   `json:"listing,omitzero"`
	Options
}

// Member is a container of a set. It runs beside main, unless it is Before or After it.
type Member struct {
	Name   string `json:"name" shrink:"keep"`
	Ending string `json:"ending,omitzero"`
	Before bool   `json:"before,omitzero"`
	After  bool   `json:"after,omitzero"`
}

// Commands and names that have a meaning.
const (
	Fails = "exit 1"
	// FailsLate takes long enough to tell its start from its end.
	FailsLate = "sleep 2; exit 1"
	// Held waits until the play ends it, and Forever until the engine does.
	Held    = "until [ -s /tmp/finish ]; do sleep 0.2; done; exit $(cat /tmp/finish)"
	Forever = "exec sleep 600"
	// OutputFile is where a pod writes its Value, and MissingFile is never written.
	OutputFile  = "/tmp/out"
	MissingFile = "/tmp/missing"
	// Variable is the one of a pod's environment, and Label the one of its labels, that the explorer sets and compares.
	Variable = "V"
	Label    = "explored"
	// ConfigMap is the one that semaphores and parameters read. It has the keys one, two and text.
	ConfigMap = "settings"
)

// Nests reports a template of steps or tasks.
func (t *Template) Nests() bool { return t.Kind == Steps || t.Kind == DAG }

// IsPod reports a template that runs a command.
func (t *Template) IsPod() bool { return t.Kind == "" || t.Kind == Script || t.Kind == Set }

// Waits reports a pod that does not end by itself.
func (t *Template) Waits() bool { return t.Ending == Forever || strings.Contains(t.Ending, Held) }

// Named returns the parameter with a name, or nil.
func Named(parameters []*Parameter, name string) *Parameter {
	if i := slices.IndexFunc(parameters, func(p *Parameter) bool { return p.Name == name }); i >= 0 {
		return parameters[i]
	}
	return nil
}

// Text is the JSON of a case or of a part of one, in which to search or by which to compare.
func Text[T any](part *T) string {
	text, _ := json.Marshal(part) // These types always encode.
	return string(text)
}

// Clone copies a case or a part of one, and shares nothing with it.
func Clone[T any](part *T) *T {
	clone := new(T)
	_ = json.Unmarshal([]byte(Text(part)), clone) // It was just encoded.
	return clone
}
