package scenario

import (
	"fmt"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario/claim"
	"github.com/wfconform/wfconform/harness/scenario/timing"
)

// Step is one thing that the harness does or waits for. Exactly one field is set.
type Step struct {
	Await  *Await  `json:"await"`
	Wait   *Wait   `json:"wait"`
	Finish *Finish `json:"finish"`
	// Submit creates a Workflow now instead of at the start.
	Submit *Subject `json:"submit"`
	// Delete deletes a Workflow.
	Delete    *Subject    `json:"delete"`
	DeletePod *PodRemoval `json:"deletePod"`
	EvictPod  *PodRemoval `json:"evictPod"`
	Patch     *Patch      `json:"patch"`

	WriteFault    *WriteFault `json:"writeFault"`
	WatchFault    *WatchFault `json:"watchFault"`
	Deliver       *Deliver    `json:"deliver"`
	Lift          *Lift       `json:"lift"`
	StopEngine    *Subject    `json:"stopEngine"`
	StartEngine   *Subject    `json:"startEngine"`
	RestartEngine *Subject    `json:"restartEngine"`
	FailPull      *PodFault   `json:"failPull"`
	KillContainer *PodFault   `json:"killContainer"`
	LoseNode      *PodFault   `json:"loseNode"`
	NodePressure  *PodFault   `json:"nodePressure"`

	Retry     *UserAction `json:"retry"`
	Resubmit  *UserAction `json:"resubmit"`
	Stop      *UserAction `json:"stop"`
	Terminate *UserAction `json:"terminate"`
	Suspend   *UserAction `json:"suspend"`
	Resume    *UserAction `json:"resume"`
}

// Subject is what every step may say.
type Subject struct {
	// Workflow is the alias of the Workflow meant. Default: the first.
	Workflow string `json:"workflow"`
	// As names the step's moment for time expressions.
	As string `json:"as"`
}

// Alias is Workflow with its default applied.
func (s Subject) Alias() string { return aliasOr(s.Workflow) }

// Await waits for a state: a phase of the Workflow or of a node, an event, or a claim.
type Await struct {
	Subject
	Node  string        `json:"node"`
	Phase history.Phase `json:"phase"`
	// Event is a moment such as `started(a)` or `deleted`.
	Event *timing.Time `json:"event"`
	// Holds is a statement about the state, such as `workflow.status.finishedAt != nil`.
	Holds *claim.Claim `json:"holds"`
}

// Wait lets time pass.
type Wait struct {
	Subject
	// Until is a moment and a distance from it, such as `failed + 9s`.
	Until *timing.Time `json:"until"`
}

// Finish ends a held step, once it is running.
type Finish struct {
	Subject
	Node string `json:"node"`
	Exit int    `json:"exit"`
	// Container is the one that is held. Default: main. A held init container keeps the pod Pending.
	Container string `json:"container"`
}

// PodRemoval takes a node's pod away, once it exists.
type PodRemoval struct {
	Subject
	Node string `json:"node"`
	// Force deletes it with no grace period.
	Force bool `json:"force"`
}

// Patch changes one of the scenario's manifests that is not a Workflow.
type Patch struct {
	Subject
	Kind string `json:"kind"`
	Name string `json:"name"`
	// Merge is a JSON merge patch.
	Merge map[string]any `json:"merge"`
}

// Selects reports whether the patch is for a manifest of the file.
func (p *Patch) Selects(manifest Manifest) bool {
	return manifest.Alias == "" && manifest.GetKind() == p.Kind && manifest.GetName() == p.Name
}

// subjects has one entry for each field that is set.
func (s Step) subjects() []Subject {
	subjects := s.faultSubjects()
	if s.Await != nil {
		subjects = append(subjects, s.Await.Subject)
	}
	if s.Wait != nil {
		subjects = append(subjects, s.Wait.Subject)
	}
	if s.Finish != nil {
		subjects = append(subjects, s.Finish.Subject)
	}
	if s.Patch != nil {
		subjects = append(subjects, s.Patch.Subject)
	}
	for _, subject := range []*Subject{s.Submit, s.Delete, s.StopEngine, s.StartEngine, s.RestartEngine} {
		if subject != nil {
			subjects = append(subjects, *subject)
		}
	}
	for _, removal := range []*PodRemoval{s.DeletePod, s.EvictPod} {
		if removal != nil {
			subjects = append(subjects, removal.Subject)
		}
	}
	for _, action := range s.userActions() {
		if action != nil {
			subjects = append(subjects, action.Subject)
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
