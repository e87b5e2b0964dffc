package core

import (
	"slices"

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

// admits reports whether a new node may start in the frame. Whatever holds work back belongs here.
func (p *pass) admits(f *frame) bool {
	if f.template != nil && !f.reserved && f.template.Parallelism > 0 && p.activity().children[f.boundary.ID] >= f.template.Parallelism {
		return false
	}
	return !f.closed && (p.spec.Parallelism <= 0 || p.activity().pods < p.spec.Parallelism) && len(p.nodes) < maxNodes
}

// withPlace returns the frame as it is for a node that its template's parallelism already counts.
func (f frame) withPlace() *frame {
	f.reserved = true
	return &f
}

// activity is what counts against parallelism.
type activity struct {
	pods int64
	// children counts by boundary. A nested template is one child, and a Retry node counts through its attempt.
	children map[string]int64
}

func (p *pass) activity() *activity {
	if p.active != nil {
		return p.active
	}
	p.active = &activity{children: map[string]int64{}}
	for _, node := range p.nodes {
		if finished(node) || !isWork(node) && !p.keepsPlace(node) {
			continue
		}
		if p.active.children[node.BoundaryID]++; node.Type == api.NodePod && !isQueued(node) {
			p.active.pods++
		}
	}
	return p.active
}

// keepsPlace reports a Retry node that holds a lock and is between attempts. Whatever took its place
// under a template's parallelism might wait for that lock, and neither would go on.
func (p *pass) keepsPlace(node *api.Node) bool {
	return node.Type == api.NodeRetry && p.holdsLocks(holderOf(p.wf, node.ID)) &&
		!slices.ContainsFunc(p.members(node), func(attempt *api.Node) bool { return !finished(attempt) && isWork(attempt) })
}

func isWork(node *api.Node) bool {
	return node.Type == api.NodePod || node.Type == api.NodeSteps || node.Type == api.NodeDAG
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
