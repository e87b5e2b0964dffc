package core

import (
	"github.com/wfconform/wfconform/engine/internal/api"
)

// admitWorkflow reports whether a workflow that has not started has its turn and its locks. If not, it is Pending or has ended.
func (p *pass) admitWorkflow() bool {
	terminated := p.spec.Shutdown == api.Terminate
	if limit := p.in.Settings.Parallelism; limit > 0 && !terminated && StandingOf(p.wf).Holds[turnLock] == nil {
		if _, available := p.contest(lock{turnLock, limit}); !available {
			p.holdWorkflow(postponedMessage)
			return false
		}
	}
	if p.spec.Synchronization == nil {
		return true
	}
	locks, err := p.resolveLocks(p.spec.Synchronization, p.globalScope())
	if err != nil {
		p.conclude(api.Failed, "Failed to acquire the synchronization lock. "+err.Error())
		return false
	}
	blocker, message := p.acquire(holderOf(p.wf, ""), locks)
	if blocker != "" && terminated {
		p.compareLeaving(locks)
		p.conclude(api.Failed, stoppedMessage(api.Terminate))
	} else if blocker != "" {
		p.holdWorkflow(message)
	}
	return blocker == ""
}

func (p *pass) holdWorkflow(message string) {
	if p.wf.Status.Message != message {
		p.decide(DecisionWait, "", "%s", message)
	}
	p.setPhase(api.Pending)
	p.wf.Status.Message = message
}

func isQueued(node *api.Node) bool { return node != nil && node.Lock.Waiting != "" }

// takeLocks reports whether an invocation holds its template's locks. If not, its node is Pending or has ended.
// A Retry node holds them for all its attempts, and a daemon until it is ready.
func (p *pass) takeLocks(inv *invocation) (bool, error) {
	holder := holderOf(p.wf, api.NodeID(p.wf.Name, inv.name))
	if inv.body.Synchronization == nil || inv.attempt != nil || fulfilled(inv.node) || p.holdsLocks(holder) {
		return true, nil
	}
	if isQueued(inv.node) {
		if p.interrupt(inv) {
			return false, nil
		}
		place := inv.frame
		if isWork(inv.node) {
			place = place.withPlace()
		}
		if timedOut, err := p.timeOutPending(inv); timedOut || err != nil || !p.admits(place) {
			return false, err
		}
	}
	locks, err := p.resolveLocks(inv.body.Synchronization, p.scopeOf(inv))
	if err != nil {
		return false, err
	}
	blocker, message := p.acquire(holder, locks)
	if blocker != "" {
		p.queue(inv, blocker, message)
	}
	return blocker == "", nil
}

func (p *pass) queue(inv *invocation, blocker, message string) {
	nodeType := inv.body.NodeType()
	if inv.retryStrategy(p.spec) != nil {
		nodeType = api.NodeRetry
	}
	if inv.node == nil {
		p.open(inv, nodeType, api.Pending)
	}
	if inv.node.Lock.Waiting != blocker {
		p.decide(DecisionWait, inv.name, "%s", message)
	}
	inv.node.Lock.Waiting, inv.node.Message, p.active = blocker, message, nil
}
