package core

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// The files whose names start with argo notice the moments at which Argo would have done something else. They decide nothing.

func (p *pass) differs(rule, node string) {
	p.decide(DecisionDiffers, node, "Argo does otherwise here").Rule = rule
}

// compareHalt follows a walk that has ended the root of a suspended workflow.
func (p *pass) compareHalt(h *halt) {
	if h.shutdown != "" {
		p.differs("CONTROL-08", "")
	} else {
		p.differs("DEADLINE-08", "")
	}
}

// compareEntryError follows an error that kept a node from running as written.
func (p *pass) compareEntryError(node *api.Node) {
	if _, hasExitHook := p.spec.Hooks[api.ExitHook]; node.Name == p.wf.Name && (hasExitHook || p.spec.OnExit != "") {
		p.differs("HOOK-12", node.Name)
	}
}

// compareInline follows the start of a template. Argo fills in an inline one with the inputs of the template around it.
func (p *pass) compareInline(inv *invocation) {
	if inv.enclosing == nil || inv.inputs == nil {
		return
	}
	for _, input := range inv.inputs.Parameters {
		name := "inputs.parameters." + input.Name
		if outer, ok := inv.enclosing.Lookup(name); ok && outer != string(*input.Value) && slices.Contains(vars.Tags(vars.JSON(inv.body.Written)), name) {
			p.differs("TEMPLATE-11", inv.name)
		}
	}
}

// compareInvalid precedes the end of a workflow with an invalid spec. Argo does not check one that has to queue.
func (p *pass) compareInvalid() {
	if limit := p.in.Settings.Parallelism; limit > 0 {
		if _, available := p.contest(lock{turnLock, limit}); !available {
			p.differs("INVALID-08", "")
		}
	}
}

// compareInterrupt precedes the failure of a node at the workflow's deadline. No kubelet would have ended this one.
func (p *pass) compareInterrupt(node *api.Node, h *halt) {
	if h.shutdown == "" && node.Phase == api.Pending && node.HostNodeName == "" && node.StartedAt.Time.Before(h.deadline) {
		p.differs("DEADLINE-11", node.Name)
	}
}

// compareTimeout precedes the failure of a node that has been Pending for too long.
func (p *pass) compareTimeout(inv *invocation) {
	if p.compareEntryError(inv.node); inv.attempt != nil && (inv.node.HostNodeName == "" || inv.body.Timeout == "") {
		p.differs("DEADLINE-15", inv.name)
	}
}

// compareDaemon precedes the end of a Retry node. One whose attempt has an address has been a ready daemon.
func (p *pass) compareDaemon(retry *api.Node, attempts []*api.Node) {
	if slices.ContainsFunc(attempts, func(attempt *api.Node) bool { return attempt.PodIP != "" }) {
		p.differs("RETRY-29", retry.Name)
	}
}

// compareEnd precedes the workflow's end.
func (p *pass) compareEnd(root *api.Node, hookErr error) {
	if hookErr != nil && root.Phase == api.Succeeded {
		p.differs("HOOK-17", "")
	}
	if _, hasExitHook := p.spec.Hooks[api.ExitHook]; hasExitHook && p.node(p.wf.Name+exitSuffix) == nil && p.spec.Shutdown != api.Terminate {
		p.differs("HOOK-10", "")
	}
}

// compareAttempt follows the start of an attempt. Only an exit handler has any after a halt.
func (p *pass) compareAttempt(inv *invocation, number int) {
	switch h := p.halt(false); {
	case h == nil || !inv.onExit:
	case h.shutdown != "" && number > 0:
		p.differs("CONTROL-05", inv.name)
	case h.shutdown == "" && (number > 0 || inv.name == p.wf.Name+exitSuffix && inv.body.NodeType() == api.NodePod):
		p.differs("DEADLINE-12", inv.name)
	}
}

// compareNoRetry precedes the end of a Retry node whose last attempt was unsuccessful.
func (p *pass) compareNoRetry(inv *invocation, strategy api.RetryStrategy, attempts []*api.Node) {
	p.compareDaemon(inv.node, attempts)
	if h := p.halt(inv.onExit); h != nil {
		if h.shutdown == "" && strings.HasPrefix(inv.node.Message, backoffPrefix) {
			p.differs("DEADLINE-11", inv.name)
		}
		return
	}
	limit, _ := strconv.Atoi(string(strategy.Limit)) // without a limit Argo never waits
	if wait, end, _ := p.backoff(strategy.Backoff, attempts); end == nil && wait > 0 && len(attempts) <= limit {
		p.differs("RETRY-22", inv.name)
	}
}

// compareGroup precedes the end of a step group.
func (p *pass) compareGroup(group *api.Node, plans []planned, phase api.Phase) {
	isTolerated := true
	for _, plan := range plans {
		if node := p.node(plan.call.name); node.Phase.Unsuccessful() && !plan.written.ContinueOn.Tolerates(node.Phase) {
			isTolerated = false
		}
		if plan.skipReason == "" && isLostWithItsList(plan.instance, plan.call.scope) {
			p.differs("STEPS-22", plan.call.name)
		}
		if phase == api.Succeeded && plan.written.Inline != nil && plan.written.Loops() && plan.skipReason == "" {
			p.differs("TEMPLATE-10", plan.call.name)
		}
	}
	if phase == api.Failed && isTolerated {
		p.differs("CONTROL-06", group.Name)
	}
}

// isLostWithItsList picks an instance that runs, of a loop over what an earlier step gave, whose condition is false
// while the item's tags are still in it.
func isLostWithItsList(in instance, outer *vars.Scope) bool {
	step := in.written
	if step.When == "" || len(vars.Siblings(step.WithParam+" "+vars.JSON(step.WithSequence))) == 0 {
		return false
	}
	return isRuledOut(step, outer) && !isRuledOut(step, in.scope)
}

// compareLeaving precedes the end of a workflow that was terminated while it queued for the locks.
func (p *pass) compareLeaving(locks []lock) {
	for _, l := range locks {
		holders, _ := p.contest(l)
		if len(holders) < l.limit && slices.ContainsFunc(p.locks.rivals, func(rival Standing) bool { return slices.Contains(rival.Waits, l.name) }) {
			p.differs("SYNC-09", "")
		}
	}
}
