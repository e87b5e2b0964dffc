package locks

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
)

const (
	// turnLock stands for the controller's parallelism, which is a semaphore that every workflow needs.
	turnLock = "parallelism"
	// PostponedMessage is that of a workflow that waits for its turn, and the only record of the wait.
	PostponedMessage = "Workflow processing has been postponed because too many workflows are already running"
	mutexInfix       = "/Mutex/"
)

// Standing is what one workflow holds and queues for. It follows from the stored workflow, so a restart loses none.
type Standing struct {
	// Workflow is NAMESPACE/NAME.
	Workflow string
	// Holds lists the workflow's holders of each lock.
	Holds map[string][]string
	// Waits names the locks that it queues for, at a place that the other fields decide.
	Waits    []string
	Priority int32
	Created  time.Time
}

// StandingOf reads a workflow's standing.
func StandingOf(wf *api.Workflow) Standing {
	s, status := Standing{Workflow: holderOf(wf, "")}, &wf.Status
	if status.Phase == "" || status.Phase.Finished() || wf.DeletionTimestamp != nil {
		return s
	}
	s.Holds = holdings(status.Synchronization)
	if status.Phase == api.Pending && status.Message == PostponedMessage {
		s.Waits = []string{turnLock}
	} else {
		s.Holds[turnLock] = []string{s.Workflow}
	}
	for _, waiting := range status.Synchronization.Mutex.Waiting {
		s.Waits = append(s.Waits, waiting.Mutex)
	}
	for _, waiting := range status.Synchronization.Semaphore.Waiting {
		s.Waits = append(s.Waits, waiting.Semaphore)
	}
	if s.Waits != nil {
		s.Priority, s.Created = priorityOf(wf), wf.CreationTimestamp.UTC()
	}
	return s
}

// Empty reports whether the workflow neither holds nor waits for anything.
func (s Standing) Empty() bool { return len(s.Holds) == 0 && len(s.Waits) == 0 }

// Delays reports whether a change to s may let the other workflow go on, or alter what its status says.
func (s Standing) Delays(other Standing) bool {
	return s.Workflow != other.Workflow && slices.ContainsFunc(other.Waits, func(lock string) bool {
		return len(s.Holds[lock]) > 0 || slices.Contains(s.Waits, lock)
	})
}

// precedes is the order of every queue: higher priority, then age. Names settle a tie.
func (s Standing) precedes(other Standing) bool {
	return cmp.Or(cmp.Compare(other.Priority, s.Priority), s.Created.Compare(other.Created), strings.Compare(s.Workflow, other.Workflow)) < 0
}

func priorityOf(wf *api.Workflow) int32 {
	var spec struct {
		Priority int32 `json:"priority"`
	}
	_ = json.Unmarshal(wf.Status.StoredSpec, &spec) // there may be none
	_ = json.Unmarshal(wf.Spec, &spec)              // a bad spec ends its workflow
	return spec.Priority
}

// holderOf names a node as the holder of a lock or, without an id, the workflow.
func holderOf(wf *api.Workflow, nodeID string) string {
	return strings.TrimSuffix(wf.Namespace+"/"+wf.Name+"/"+nodeID, "/")
}

func holdings(status api.LockStatus) map[string][]string {
	holds := map[string][]string{}
	for _, holding := range status.Mutex.Holding {
		holds[holding.Mutex] = []string{holding.Holder}
	}
	for _, holding := range status.Semaphore.Holding {
		holds[holding.Semaphore] = slices.Clone(holding.Holders)
	}
	return holds
}

func listHoldings(holders map[string][]string) (mutexes []api.MutexHolding, semaphores []api.SemaphoreHolding) {
	for _, lock := range slices.Sorted(maps.Keys(holders)) {
		if _, kind, _ := strings.Cut(lock, "/"); strings.HasPrefix("/"+kind, mutexInfix) {
			mutexes = append(mutexes, api.MutexHolding{Mutex: lock, Holder: strings.Join(holders[lock], ",")})
		} else {
			semaphores = append(semaphores, api.SemaphoreHolding{Semaphore: lock, Holders: holders[lock]})
		}
	}
	return mutexes, semaphores
}
