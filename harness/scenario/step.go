package scenario

import (
	"fmt"
	"reflect"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario/claim"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// Step is one thing that the harness does or waits for. Exactly one field is set.
type Step struct {
	Await  *Await  `json:"await,omitzero"`
	Wait   *Wait   `json:"wait,omitzero"`
	Finish *Finish `json:"finish,omitzero"`
	// Submit creates a Workflow now instead of at the start.
	Submit *Subject `json:"submit,omitzero"`
	// Delete deletes a Workflow.
	Delete    *Subject    `json:"delete,omitzero"`
	DeletePod *PodRemoval `json:"deletePod,omitzero"`
	EvictPod  *PodRemoval `json:"evictPod,omitzero"`
	Patch     *Patch      `json:"patch,omitzero"`

	WriteFault    *WriteFault `json:"writeFault,omitzero"`
	WatchFault    *WatchFault `json:"watchFault,omitzero"`
	StoreFault    *StoreFault `json:"storeFault,omitzero"`
	Deliver       *Deliver    `json:"deliver,omitzero"`
	Lift          *Lift       `json:"lift,omitzero"`
	StopEngine    *Subject    `json:"stopEngine,omitzero"`
	StartEngine   *Subject    `json:"startEngine,omitzero"`
	RestartEngine *Subject    `json:"restartEngine,omitzero"`
	FailPull      *PodFault   `json:"failPull,omitzero"`
	KillContainer *PodFault   `json:"killContainer,omitzero"`
	LoseNode      *PodFault   `json:"loseNode,omitzero"`
	NodePressure  *PodFault   `json:"nodePressure,omitzero"`

	Retry     *UserAction `json:"retry,omitzero"`
	Resubmit  *UserAction `json:"resubmit,omitzero"`
	Stop      *UserAction `json:"stop,omitzero"`
	Terminate *UserAction `json:"terminate,omitzero"`
	Suspend   *UserAction `json:"suspend,omitzero"`
	Resume    *UserAction `json:"resume,omitzero"`
}

// Subject is what every step may say.
type Subject struct {
	// Workflow is the alias of the Workflow meant. Default: the first.
	Workflow string `json:"workflow,omitzero"`
	// As names the step's moment for time expressions.
	As string `json:"as,omitzero"`
}

// Alias is Workflow with its default applied.
func (s Subject) Alias() string { return aliasOr(s.Workflow) }

// Await waits for a state: a phase of the Workflow or of a node, an event, or a claim.
type Await struct {
	Subject
	Node  string        `json:"node,omitzero"`
	Phase history.Phase `json:"phase,omitzero"`
	// Event is a moment such as `started(a)` or `deleted`.
	Event *timing.Time `json:"event,omitzero"`
	// Holds is a statement about the state, such as `workflow.status.finishedAt != nil`.
	Holds *claim.Claim `json:"holds,omitzero"`
}

// Wait lets time pass.
type Wait struct {
	Subject
	// Until is a moment and a distance from it, such as `failed + 9s`.
	Until *timing.Time `json:"until,omitzero"`
}

// Finish ends a held step, once it is running.
type Finish struct {
	Subject
	Node string `json:"node,omitzero"`
	Exit int    `json:"exit,omitzero"`
	// Container is the one that is held. Default: main. A held init container keeps the pod Pending.
	Container string `json:"container,omitzero"`
}

// PodRemoval takes a node's pod away, once it exists.
type PodRemoval struct {
	Subject
	Node string `json:"node,omitzero"`
	// Force deletes it with no grace period.
	Force bool `json:"force,omitzero"`
}

// Patch changes one of the scenario's manifests that is not a Workflow.
type Patch struct {
	Subject
	Kind string `json:"kind,omitzero"`
	Name string `json:"name,omitzero"`
	// Merge is a JSON merge patch.
	Merge map[string]any `json:"merge,omitzero"`
}

// Selects reports whether the patch is for a manifest of the file.
func (p *Patch) Selects(manifest Manifest) bool {
	return manifest.Alias == "" && manifest.GetKind() == p.Kind && manifest.GetName() == p.Name
}

func (s Subject) subject() Subject { return s }

// subjects has one entry for each field that is set.
func (s Step) subjects() []Subject {
	var subjects []Subject
	for _, field := range reflect.ValueOf(s).Fields() {
		if !field.IsNil() {
			subjects = append(subjects, field.Interface().(interface{ subject() Subject }).subject())
		}
	}
	return subjects
}

func (a *Await) String() string {
	switch {
	case a.Event != nil:
		return a.Event.String()
	case a.Holds != nil:
		return "`" + a.Holds.String() + "`"
	case a.Node == "":
		return fmt.Sprintf("$%s to be %s", a.Alias(), a.Phase)
	case a.Phase == "":
		return fmt.Sprintf("node %s to appear", a.Node)
	}
	return fmt.Sprintf("node %s to be %s", a.Node, a.Phase)
}
