package replay

import (
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// The node types that the harness tells apart.
const (
	TypePod       = "Pod"
	TypeContainer = "Container"
	TypeRetry     = "Retry"
	TypeStepGroup = "StepGroup"
)

// Lifecycle is what the statuses of a Workflow and of a node share.
type Lifecycle struct {
	Phase      history.Phase `json:"phase"`
	Message    string        `json:"message"`
	StartedAt  time.Time     `json:"startedAt"`
	FinishedAt time.Time     `json:"finishedAt"`
	Progress   string        `json:"progress"`
	Outputs    Values        `json:"outputs"`
}

// stamp is the timestamp that belongs to the current phase, if one does.
func (l Lifecycle) stamp() time.Time {
	if l.Phase.Final() {
		return l.FinishedAt
	}
	return time.Time{}
}

// WorkflowStatus is a Workflow's status without its nodes.
type WorkflowStatus struct {
	Lifecycle
	Conditions     []Condition `json:"conditions"`
	OffloadVersion string      `json:"offloadNodeStatusVersion"`
}

// Offloaded reports that the nodes are in the engine's database, and not in the status.
func (s WorkflowStatus) Offloaded() bool { return s.OffloadVersion != "" }

// Condition is one of a Workflow's conditions.
type Condition struct {
	Type   string `json:"type"`
	Status string `json:"status"`
}

// NodeStatus is an entry of status.nodes.
type NodeStatus struct {
	Lifecycle
	ID           string   `json:"id"`
	Name         string   `json:"name"`
	Type         string   `json:"type"`
	BoundaryID   string   `json:"boundaryID"`
	TemplateName string   `json:"templateName"`
	Children     []string `json:"children"`
	Inputs       Values   `json:"inputs"`
	Daemoned     bool     `json:"daemoned"`
	NodeFlag     struct {
		Hooked  bool `json:"hooked"`
		Retried bool `json:"retried"`
	} `json:"nodeFlag"`
}

// Values are inputs or outputs.
type Values struct {
	Parameters []Parameter `json:"parameters"`
	Result     *string     `json:"result"`
	ExitCode   *string     `json:"exitCode"`
}

// Parameter is a named input or output.
type Parameter struct {
	Name  string  `json:"name"`
	Value *string `json:"value"`
}

// Parameter returns the value of the named parameter, or nil.
func (v Values) Parameter(name string) *string {
	for _, parameter := range v.Parameters {
		if parameter.Name == name {
			return parameter.Value
		}
	}
	return nil
}
