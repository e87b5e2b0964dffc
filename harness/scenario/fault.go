package scenario

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/history/replay"
)

// FaultLabel is on every scenario that orders a fault.
const FaultLabel = "fault"

// The resources whose objects a fault can tell apart.
const (
	Workflows = "workflows"
	Pods      = "pods"
	Claims    = "persistentvolumeclaims"
	Budgets   = "poddisruptionbudgets"
)

// WriteVerb is a kind of write.
type WriteVerb string

// The kinds of write. Update covers a patch too.
const (
	Create WriteVerb = "create"
	Update WriteVerb = "update"
	Delete WriteVerb = "delete"
)

// WriteEffect is what befalls a write.
type WriteEffect string

// The effects on a write.
const (
	// HoldWrite keeps it from the API server until the fault is lifted.
	HoldWrite WriteEffect = "hold"
	// HoldReply applies it, and keeps the reply until the fault is lifted.
	HoldReply WriteEffect = "holdReply"
	// Conflict has another writer get in first.
	Conflict WriteEffect = "conflict"
	// OverQuota, Throttle and ServerError refuse it with 403, 429 and 500.
	OverQuota   WriteEffect = "quota"
	Throttle    WriteEffect = "throttle"
	ServerError WriteEffect = "serverError"
	// TimeOut applies it and answers 504. DropReply applies it and closes the connection.
	TimeOut   WriteEffect = "timeOut"
	DropReply WriteEffect = "dropReply"
	// ApplyLate delays it on its way until the fault is lifted, while a gateway answers 504 at once.
	ApplyLate WriteEffect = "applyLate"
)

// WriteFault disturbs the engine's writes for one Workflow. Its `as` names the fault.
type WriteFault struct {
	Subject
	Do   WriteEffect `json:"do,omitzero"`
	Verb WriteVerb   `json:"verb,omitzero"`
	// Of is workflows, pods, persistentvolumeclaims or poddisruptionbudgets.
	Of string `json:"of,omitzero"`
	// Node is the node whose pod is written or, in an update of the Workflow, one that the result has.
	Node string `json:"node,omitzero"`
	// Phase is the one that an update of the Workflow gives to Node, or else to the Workflow.
	Phase history.Phase `json:"phase,omitzero"`
	// Times is how many writes it touches. Default: all, until it is lifted.
	Times int `json:"times,omitzero"`
}

// Holds reports whether the engine waits for a lift.
func (f *WriteFault) Holds() bool { return f.Do == HoldWrite || f.Do == HoldReply }

func (f *WriteFault) String() string {
	text := fmt.Sprintf("%s on %s of %s of $%s", f.Do, f.Verb, f.Of, f.Alias())
	if which := strings.TrimSpace(f.Node + " " + string(f.Phase)); which != "" {
		text += " (" + which + ")"
	}
	return text
}

// WatchEffect is what befalls a watch.
type WatchEffect string

// The effects on a watch. The last two act once, and end a hold or a delay, whose events are then never delivered.
const (
	HoldWatch WatchEffect = "hold"
	Delay     WatchEffect = "delay"
	// Cut closes the connection, after which a client may resume.
	Cut WatchEffect = "cut"
	// Expire ends it with 410 Gone, after which a client must list again.
	Expire WatchEffect = "expire"
)

// WatchFault disturbs all the engine's watches of a resource. Its `as` names the fault.
type WatchFault struct {
	Subject
	Do WatchEffect `json:"do,omitzero"`
	// Of is the resource's plural name, such as pods.
	Of string `json:"of,omitzero"`
	// By is the length of a delay, which the scale stretches.
	By Duration `json:"by,omitzero"`
}

// Lasts reports whether the fault is in force until something ends it.
func (f *WatchFault) Lasts() bool { return f.Do == HoldWatch || f.Do == Delay }

func (f *WatchFault) String() string {
	if f.Do == Delay {
		return fmt.Sprintf("delay the watch of %s by %s", f.Of, time.Duration(f.By))
	}
	return fmt.Sprintf("%s the watch of %s", f.Do, f.Of)
}

// Lift ends a fault, and lets what it held go on.
type Lift struct {
	Subject
	Fault string `json:"fault,omitzero"`
}

// Deliver lets a held watch catch up with an earlier mark, and holds what came after.
type Deliver struct {
	Subject
	Fault string `json:"fault,omitzero"`
	UpTo  string `json:"upTo,omitzero"`
}

// PodFault befalls a node's pod. Its `as` names the fault.
type PodFault struct {
	Subject
	Node string `json:"node,omitzero"`
	// Container is the one to kill, or whose image cannot be pulled. Default: main.
	Container string `json:"container,omitzero"`
}

// ContainerName is Container with its default applied.
func (f *PodFault) ContainerName() string { return cmp.Or(f.Container, replay.MainContainer) }

func (s Step) podFaults() map[string]*PodFault {
	return map[string]*PodFault{"failPull": s.FailPull, "killContainer": s.KillContainer, "loseNode": s.LoseNode, "nodePressure": s.NodePressure}
}
