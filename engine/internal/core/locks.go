package core

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// lock is a mutex or a semaphore, with the number of holders that it admits.
type lock struct {
	name  string
	limit int
}

// lockState is the workflow's side of all locks during one pass.
type lockState struct {
	// held has the workflow's own holders, by lock.
	held map[string][]string
	// wanted has everybody's holders of the locks that this pass has waited for.
	wanted map[string][]string
	// own is the workflow's place in a queue. It is set with rivals, when they are first needed.
	own    *Standing
	rivals []Standing
}

func (p *pass) holdsLocks(holder string) bool {
	for _, holders := range p.locks.held {
		if slices.Contains(holders, holder) {
			return true
		}
	}
	return false
}

func (p *pass) resolveLocks(written *api.Synchronization, scope *vars.Scope) ([]lock, error) {
	sync, err := vars.SubstituteIn(scope, *written)
	if err != nil {
		return nil, err
	}
	var locks []lock
	for _, semaphore := range sync.Semaphores {
		namespace, ref := cmp.Or(semaphore.Namespace, p.wf.Namespace), semaphore.ConfigMapKeyRef
		limit, err := p.semaphoreLimit(namespace, ref)
		if err != nil {
			return nil, err
		}
		locks = append(locks, lock{namespace + "/ConfigMap/" + ref.Name + "/" + ref.Key, limit})
	}
	for _, mutex := range sync.Mutexes {
		if mutex.Name == "" {
			return nil, errors.New("a mutex needs a name")
		}
		locks = append(locks, lock{cmp.Or(mutex.Namespace, p.wf.Namespace) + mutexInfix + mutex.Name, 1})
	}
	return locks, nil
}

func (p *pass) semaphoreLimit(namespace string, ref api.ConfigMapKey) (int, error) {
	configMap := p.configMap(namespace, ref.Name)
	if configMap == nil {
		return 0, fmt.Errorf("configmaps %q not found", ref.Name)
	}
	text, ok := configMap.Data[ref.Key]
	if !ok {
		return 0, fmt.Errorf("Sync configuration key '%s' not found in ConfigMap", ref.Key) //nolint:staticcheck // Argo's wording
	}
	limit, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0, fmt.Errorf("the limit in key '%s' of ConfigMap '%s': %w", ref.Key, ref.Name, err)
	}
	return limit, nil
}

// contest returns all holders of a lock, and whether this workflow may join them: it has room, and nobody queues ahead.
func (p *pass) contest(l lock) (holders []string, available bool) {
	state := &p.locks
	if state.own == nil {
		var err error
		state.own = &Standing{Workflow: holderOf(p.wf, ""), Priority: priorityOf(p.wf), Created: p.wf.CreationTimestamp.Time}
		state.rivals, err = p.in.Source.Rivals()
		p.noteSourceError(err)
	}
	holders, first := slices.Clone(state.held[l.name]), true
	for _, rival := range state.rivals {
		holders = append(holders, rival.Holds[l.name]...)
		first = first && (!slices.Contains(rival.Waits, l.name) || state.own.precedes(rival))
	}
	slices.Sort(holders)
	return holders, first && len(holders) < l.limit
}

// acquire takes all the locks or none. With none, it queues for each, and returns one that is in the way and a message.
func (p *pass) acquire(holder string, locks []lock) (blocker, message string) {
	wanted := map[string][]string{}
	for _, l := range locks {
		holders, available := p.contest(l)
		if wanted[l.name] = holders; !available && blocker == "" {
			blocker = l.name
			message = fmt.Sprintf("Waiting for %s lock. Lock status: %d/%d", l.name, max(l.limit-len(holders), 0), l.limit)
		}
	}
	for name, holders := range wanted {
		if blocker == "" {
			p.locks.held[name] = append(p.locks.held[name], holder)
		} else {
			p.locks.wanted[name] = holders
		}
	}
	return blocker, message
}

// release frees the locks of a node.
func (p *pass) release(node *api.Node) {
	holder := holderOf(p.wf, node.ID)
	for name, holders := range p.locks.held {
		if p.locks.held[name] = slices.DeleteFunc(holders, func(h string) bool { return h == holder }); len(p.locks.held[name]) == 0 {
			delete(p.locks.held, name)
		}
	}
}

// releaseEnded frees the locks of nodes that a user has ended or removed.
func (p *pass) releaseEnded() {
	for _, holders := range holdings(p.wf.Status.Synchronization) {
		for _, holder := range holders {
			if id, isNode := strings.CutPrefix(holder, holderOf(p.wf, "")+"/"); isNode && (p.nodes[id] == nil || finished(p.nodes[id])) {
				p.release(&api.Node{ID: id})
			}
		}
	}
}

// recordLocks writes what the workflow holds and waits for into its status. A finished one has nothing.
func (p *pass) recordLocks() {
	var status api.LockStatus
	if !p.wf.Status.Phase.Finished() {
		status.Mutex.Holding, status.Semaphore.Holding = listHoldings(p.locks.held)
		status.Mutex.Waiting, status.Semaphore.Waiting = listHoldings(p.locks.wanted)
	}
	p.wf.Status.Synchronization = status
}
