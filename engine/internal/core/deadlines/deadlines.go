// Package deadlines says when work must end: at a shutdown, at the workflow's deadline, or at a template's own limits.
package deadlines

import (
	"fmt"
	"math"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/executor"
)

// Clock is the time of one reconciliation. It remembers the earliest moment that was asked about and has not come.
type Clock struct{ Now, WakeAt time.Time }

// Reached reports whether t has come. If not, it asks for a wake-up then.
func (c *Clock) Reached(t time.Time) bool {
	if !c.Now.Before(t) {
		return true
	}
	if c.WakeAt.IsZero() || t.Before(c.WakeAt) {
		c.WakeAt = t
	}
	return false
}

// Workflow is the limits of a workflow that has started.
type Workflow struct {
	Clock     *Clock
	Spec      *api.Spec
	StartedAt time.Time
}

// Halt returns nil while work may go on. Only Terminate halts an exit handler.
func (w Workflow) Halt(onExit bool) *Halt {
	if shutdown := w.Spec.Shutdown; shutdown == api.Terminate || shutdown != "" && !onExit {
		return &Halt{Shutdown: shutdown}
	}
	if deadline := w.deadline(onExit); !deadline.IsZero() && w.Clock.Reached(deadline) {
		return &Halt{Deadline: deadline}
	}
	return nil
}

// deadline is zero if none applies.
func (w Workflow) deadline(onExit bool) time.Time {
	if w.Spec.ActiveDeadlineSeconds == nil || onExit {
		return time.Time{}
	}
	return w.StartedAt.Add(time.Duration(min(*w.Spec.ActiveDeadlineSeconds, math.MaxInt32)) * time.Second).UTC()
}

// Halt is why work must end: a shutdown or, if that is empty, the workflow's deadline.
type Halt struct {
	Shutdown api.Shutdown
	Deadline time.Time
}

// Fact names the cause. It is empty for nil.
func (h *Halt) Fact() decision.Fact {
	switch {
	case h == nil:
		return ""
	case h.Shutdown == "":
		return decision.Deadline
	case h.Shutdown == api.Terminate:
		return decision.Terminate
	}
	return decision.Stop
}

// Reason words the cause.
func (h *Halt) Reason() string {
	if h.Shutdown != "" {
		return fmt.Sprintf("the workflow was shut down with %s", h.Shutdown)
	}
	return string(executor.WorkflowDeadline) + " has passed"
}

// Message is what the halt leaves on a Pod or Suspend node, or on one that queued for a lock.
func (h *Halt) Message(nodeType api.NodeType, hasPod bool) string {
	switch {
	case h.Shutdown == "":
		return "Step exceeded its deadline"
	case nodeType == api.NodeSuspend:
		return StoppedMessage(h.Shutdown)
	case hasPod: // the API's wording has two spaces here
		return "workflow shutdown with strategy:  " + string(h.Shutdown)
	}
	return "workflow shutdown with strategy: " + string(h.Shutdown)
}

// RetryMessage is what the halt leaves on a Retry node in place of another attempt.
func (h *Halt) RetryMessage() string {
	if h.Shutdown != "" {
		return StoppedMessage(h.Shutdown)
	}
	return fmt.Sprintf("retry exceeded workflow deadline %s", h.Deadline)
}

// StoppedMessage is that of a workflow that was shut down.
func StoppedMessage(shutdown api.Shutdown) string {
	return fmt.Sprintf("Stopped with strategy '%s'", shutdown)
}
