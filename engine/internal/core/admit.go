package core

import (
	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/deadlines"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/locks"
)

// admitWorkflow reports whether a workflow that has not started has its turn and its locks. If not, it is Pending or has ended.
func (p *pass) admitWorkflow() bool {
	terminated := p.Spec.Shutdown == api.Terminate
	if !terminated && !p.locks.HasTurn(p.in.Settings.Parallelism) {
		p.holdWorkflow(locks.PostponedMessage, decision.NoTurn)
		return false
	}
	if p.Spec.Synchronization == nil {
		return true
	}
	wanted, err := locks.Resolve(p.Spec.Synchronization, p.Globals.Scope, p.wf.Namespace, p.source.configMap)
	if err != nil {
		p.conclude(api.Failed, "Failed to acquire the synchronization lock. "+err.Error())
		return false
	}
	claim := p.locks.Acquire("", wanted)
	switch {
	case claim.Blocker == "":
		p.Log.Add(decision.Acquire, nil, append(claim.Facts, decision.Waited.If(p.wf.Status.Phase == api.Pending))...)
	case terminated:
		p.conclude(api.Failed, deadlines.StoppedMessage(api.Terminate), append(claim.Facts, decision.Terminate, decision.RivalWaits.If(p.locks.RivalWaits(wanted)))...)
	default:
		p.holdWorkflow(claim.Message, claim.Facts...)
	}
	return claim.Blocker == ""
}

func (p *pass) holdWorkflow(message string, facts ...decision.Fact) {
	if p.wf.Status.Message != message {
		p.Log.Add(decision.Wait, nil, facts...).Say("%s", message)
	}
	setPhase(p.wf, api.Pending)
	p.wf.Status.Message = message
}

// takeLocks reports whether an invocation holds its template's locks. If not, its node is Pending or has ended.
// A Retry node holds them for all its attempts, and a daemon until it is ready.
func (p *pass) takeLocks(inv *invocation) (bool, error) {
	if inv.body.Synchronization == nil || inv.Attempt != nil || inv.node.Fulfilled() {
		return true, nil
	}
	id := api.NodeID(p.wf.Name, inv.Name)
	if p.locks.Holds(id) {
		return true, nil
	}
	if inv.node.Queued() {
		if inv.interrupt() {
			return false, nil
		}
		place := inv.Frame
		if p.room.workOf(inv.node) != nil {
			place = place.WithPlace()
		}
		if timedOut, err := inv.timeOutPending(); timedOut || err != nil || !place.Admits() {
			return false, err
		}
	} else if node := inv.node; node != nil && node.Type == api.NodeRetry && len(p.Tree.Members(node)) == 0 && !inv.Admits() {
		return false, nil // a manual retry has reopened it, and with the locks it would take a place
	}
	wanted, err := locks.Resolve(inv.body.Synchronization, inv.scope(), p.wf.Namespace, p.source.configMap)
	if err != nil || len(wanted) == 0 {
		return err == nil, err
	}
	claim := p.locks.Acquire(id, wanted)
	if claim.Blocker == "" {
		p.Log.Add(decision.Acquire, &api.Node{Name: inv.Name, Type: inv.nodeType()}, append(claim.Facts, decision.Waited.If(inv.node.Queued()),
			decision.Overtakes.If(wanted[0].Limit > 1 && inv.overtakes(wanted[0].Name)))...)
		return true, nil
	}
	if inv.node == nil {
		inv.open(api.Pending)
	}
	if inv.node.Lock.Waiting != claim.Blocker {
		p.Log.Add(decision.Wait, inv.node, claim.Facts...).Say("%s", claim.Message)
	}
	inv.node.Lock.Waiting, inv.node.Message, p.room.active = claim.Blocker, claim.Message, nil
	return false, nil
}

// reportSingularLocks warns of the spellings that only the lines 3.6 and 3.7 still have.
func (p *pass) reportSingularLocks(path string, written *api.Synchronization) {
	const text = "%s.synchronization.%s works only up to Argo 3.7: Argo 4.0 replaced it with the list %s"
	if written == nil {
		return
	}
	if written.Mutex != (api.Mutex{}) {
		p.Log.Add(decision.Note, nil).Say(text, path, "mutex", "mutexes")
	}
	if written.Semaphore != (api.Semaphore{}) {
		p.Log.Add(decision.Note, nil).Say(text, path, "semaphore", "semaphores")
	}
}
