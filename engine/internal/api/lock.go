package api

// Synchronization lists the locks that a workflow or a template needs, all at once.
type Synchronization struct {
	Mutexes    []Mutex     `json:"mutexes,omitempty"`
	Semaphores []Semaphore `json:"semaphores,omitempty"`
	// Mutex and Semaphore are the spellings of 3.5, which Argo 4.0 dropped. They add to the lists, and draw a note.
	Mutex     Mutex     `json:"mutex,omitzero"`
	Semaphore Semaphore `json:"semaphore,omitzero"`
}

// Listed returns the same locks with each singular one in its list.
func (s Synchronization) Listed() Synchronization {
	listed := Synchronization{Mutexes: s.Mutexes, Semaphores: s.Semaphores}
	if s.Mutex != (Mutex{}) {
		listed.Mutexes = append([]Mutex{s.Mutex}, s.Mutexes...)
	}
	if s.Semaphore != (Semaphore{}) {
		listed.Semaphores = append([]Semaphore{s.Semaphore}, s.Semaphores...)
	}
	return listed
}

// Mutex admits one holder. Its namespace defaults to the workflow's.
type Mutex struct {
	Name      string `json:"name,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

// Semaphore admits as many holders as a key of a ConfigMap says. Its namespace defaults to the workflow's.
type Semaphore struct {
	ConfigMapKeyRef ConfigMapKey `json:"configMapKeyRef,omitzero"`
	Namespace       string       `json:"namespace,omitempty"`
}

// ConfigMapKey names one value of a ConfigMap.
type ConfigMapKey struct {
	Name string `json:"name,omitempty"`
	Key  string `json:"key,omitempty"`
}

// LockStatus is the only record of which locks a workflow holds and waits for.
// A holder is NAMESPACE/WORKFLOW, followed for a template by /NODE-ID.
type LockStatus struct {
	Mutex     MutexStatus     `json:"mutex,omitzero"`
	Semaphore SemaphoreStatus `json:"semaphore,omitzero"`
}

// MutexStatus lists mutexes, named NAMESPACE/Mutex/NAME.
type MutexStatus struct {
	Holding []MutexHolding `json:"holding,omitempty"`
	Waiting []MutexHolding `json:"waiting,omitempty"`
}

// MutexHolding is a mutex and its holder, if any.
type MutexHolding struct {
	Mutex  string `json:"mutex"`
	Holder string `json:"holder,omitempty"`
}

// SemaphoreStatus lists semaphores, named NAMESPACE/ConfigMap/NAME/KEY.
type SemaphoreStatus struct {
	Holding []SemaphoreHolding `json:"holding,omitempty"`
	Waiting []SemaphoreHolding `json:"waiting,omitempty"`
}

// SemaphoreHolding is a semaphore and its holders.
type SemaphoreHolding struct {
	Semaphore string   `json:"semaphore"`
	Holders   []string `json:"holders,omitempty"`
}

// NodeLock names the lock that keeps a node Pending.
type NodeLock struct {
	Waiting string `json:"waiting,omitempty"`
}
