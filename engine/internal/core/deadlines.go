package core

import (
	"fmt"
	"math"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/duration"
	"github.com/wfconform/wfconform/engine/internal/executor"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

const (
	deadlineMessage = "Step exceeded its deadline"
	timeoutMessage  = "timeout"
)

// halt is why work must end: a shutdown or, if that is empty, the workflow's deadline.
type halt struct {
	shutdown api.Shutdown
	deadline time.Time
}

// halt returns nil while work may go on. Only Terminate halts an exit handler.
func (p *pass) halt(onExit bool) *halt {
	if shutdown := p.spec.Shutdown; shutdown == api.Terminate || shutdown != "" && !onExit {
		return &halt{shutdown: shutdown}
	}
	if deadline := p.deadline(onExit); !deadline.IsZero() && p.reached(deadline) {
		return &halt{deadline: deadline}
	}
	return nil
}

// deadline is the workflow's, or zero if none applies.
func (p *pass) deadline(onExit bool) time.Time {
	if p.spec.ActiveDeadlineSeconds == nil || onExit {
		return time.Time{}
	}
	return p.wf.Status.StartedAt.Add(time.Duration(min(*p.spec.ActiveDeadlineSeconds, math.MaxInt32)) * time.Second).UTC()
}

func stoppedMessage(shutdown api.Shutdown) string {
	return fmt.Sprintf("Stopped with strategy '%s'", shutdown)
}

func (h *halt) reason() string {
	if h.shutdown != "" {
		return fmt.Sprintf("the workflow was shut down with %s", h.shutdown)
	}
	return string(executor.WorkflowDeadline) + " has passed"
}

func (h *halt) retryMessage() string {
	if h.shutdown != "" {
		return stoppedMessage(h.shutdown)
	}
	return fmt.Sprintf("retry exceeded workflow deadline %s", h.deadline)
}

// interrupt fails a Pod or Suspend node if work must end, and reports whether it did.
func (p *pass) interrupt(inv *invocation) bool {
	h, node := p.halt(inv.onExit), inv.node
	if h == nil {
		return false
	}
	p.compareInterrupt(node, h)
	p.decide(DecisionKill, node.Name, "ended, because %s", h.reason())
	message := "workflow shutdown with strategy: " + string(h.shutdown)
	switch {
	case h.shutdown == "":
		message = deadlineMessage
	case node.Type == api.NodeSuspend:
		message = stoppedMessage(h.shutdown)
	case p.pods[node.ID] != nil: // Argo has two spaces here
		message = "workflow shutdown with strategy:  " + string(h.shutdown)
	}
	p.finish(node, api.Failed, message)
	return true
}

// timeOutPending fails a node that has been Pending for longer than its template allows, and reports whether it did.
func (p *pass) timeOutPending(inv *invocation) (bool, error) {
	for _, text := range []string{inv.body.Timeout, inv.body.PendingTimeout} {
		if text == "" || inv.node.Phase != api.Pending {
			continue
		}
		limit, err := parseLimit(p.scopeOf(inv), text)
		if err != nil {
			return false, err
		}
		if p.reached(inv.node.StartedAt.Add(limit)) {
			p.decide(DecisionKill, inv.name, "ended, because it was still Pending after its timeout of %s", limit)
			p.compareTimeout(inv)
			p.finish(inv.node, api.Failed, timeoutMessage)
			return true, nil
		}
	}
	return false, nil
}

func parseLimit(scope *vars.Scope, text string) (time.Duration, error) {
	text, err := scope.Substitute(text)
	if err != nil {
		return 0, err
	}
	return duration.Parse(text)
}
