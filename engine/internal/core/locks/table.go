package locks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

// Table is one workflow's side of all locks during one reconciliation.
// Its methods name a holder by the node's id, which is empty for the workflow itself.
type Table struct {
	wf *api.Workflow
	// held has the workflow's own holders, by lock.
	held map[string][]string
	// wanted has everybody's holders of the locks that the workflow waits for.
	wanted    map[string][]string
	askRivals func() []Standing
	// own is the workflow's place in a queue. It is set with rivals, when they are first needed.
	own    *Standing
	rivals []Standing
}

// NewTable reads what a workflow holds. It asks for its rivals at most once, and only when a lock or a turn is wanted.
func NewTable(wf *api.Workflow, rivals func() []Standing) *Table {
	return &Table{wf: wf, held: holdings(wf.Status.Synchronization), wanted: map[string][]string{}, askRivals: rivals}
}

// Holds reports whether a node has its locks.
func (t *Table) Holds(nodeID string) bool {
	for _, holders := range t.held {
		if slices.Contains(holders, holderOf(t.wf, nodeID)) {
			return true
		}
	}
	return false
}

// contest returns all holders of a lock, and whether this workflow may join them: it has room, and nobody queues ahead.
func (t *Table) contest(l Lock) (holders []string, available bool) {
	if t.own == nil {
		t.own = &Standing{Workflow: holderOf(t.wf, ""), Priority: priorityOf(t.wf), Created: t.wf.CreationTimestamp.Time}
		t.rivals = t.askRivals()
	}
	holders, first := slices.Clone(t.held[l.Name]), true
	for _, rival := range t.rivals {
		holders = append(holders, rival.Holds[l.Name]...)
		first = first && (!slices.Contains(rival.Waits, l.Name) || t.own.precedes(rival))
	}
	slices.Sort(holders)
	return holders, first && len(holders) < l.Limit
}

// HasTurn reports whether the workflow may run, if only so many may at once. Zero is any number.
func (t *Table) HasTurn(parallelism int) bool {
	if parallelism <= 0 || StandingOf(t.wf).Holds[turnLock] != nil {
		return true
	}
	_, available := t.contest(Lock{Name: turnLock, Limit: parallelism})
	return available
}

// Claim is the answer to a request for locks.
type Claim struct {
	// Blocker names a lock that is in the way, and Message says so. Both are empty if the locks were taken.
	Blocker, Message string
	// Facts describe the blocker or, without one, the last lock.
	Facts []decision.Fact
}

// Acquire takes all the locks or none. With none, it queues for each.
func (t *Table) Acquire(nodeID string, locks []Lock) (claim Claim) {
	wanted := map[string][]string{}
	for _, l := range locks {
		holders, available := t.contest(l)
		if wanted[l.Name] = holders; claim.Blocker != "" {
			continue
		}
		claim.Facts = []decision.Fact{l.Kind, decision.SeveralLocks.If(len(locks) > 1), decision.BehindRival.If(!available && len(holders) < l.Limit)}
		if !available {
			claim.Blocker = l.Name
			claim.Message = fmt.Sprintf("Waiting for %s lock. Lock status: %d/%d", l.Name, max(l.Limit-len(holders), 0), l.Limit)
		}
	}
	for name, holders := range wanted {
		if claim.Blocker == "" {
			t.held[name] = append(t.held[name], holderOf(t.wf, nodeID))
		} else {
			t.wanted[name] = holders
		}
	}
	return claim
}

// RivalWaits reports whether another workflow queues for one of the locks, although that one has room.
func (t *Table) RivalWaits(locks []Lock) bool {
	return slices.ContainsFunc(locks, func(l Lock) bool {
		holders, _ := t.contest(l)
		return len(holders) < l.Limit && slices.ContainsFunc(t.rivals, func(rival Standing) bool { return slices.Contains(rival.Waits, l.Name) })
	})
}

// LeaveQueues forgets what the workflow waits for. Whatever still needs a lock asks again.
func (t *Table) LeaveQueues() { clear(t.wanted) }

// Release frees the locks of a node.
func (t *Table) Release(nodeID string) {
	for name, holders := range t.held {
		holder := holderOf(t.wf, nodeID)
		if t.held[name] = slices.DeleteFunc(holders, func(h string) bool { return h == holder }); len(t.held[name]) == 0 {
			delete(t.held, name)
		}
	}
}

// ReleaseEnded frees the locks of nodes that a user has ended or removed.
func (t *Table) ReleaseEnded(node func(id string) *api.Node) {
	for _, holders := range holdings(t.wf.Status.Synchronization) {
		for _, holder := range holders {
			if id, isNode := strings.CutPrefix(holder, holderOf(t.wf, "")+"/"); isNode && (node(id) == nil || node(id).Finished()) {
				t.Release(id)
			}
		}
	}
}

// Record writes what the workflow holds and waits for into its status. A finished one has nothing.
func (t *Table) Record() {
	var status api.LockStatus
	if !t.wf.Status.Phase.Finished() {
		status.Mutex.Holding, status.Semaphore.Holding = listHoldings(t.held)
		status.Mutex.Waiting, status.Semaphore.Waiting = listHoldings(t.wanted)
	}
	t.wf.Status.Synchronization = status
}
