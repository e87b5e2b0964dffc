// Package replay turns the events of a history into the Workflows, nodes, pods and other objects of each moment, and records new events.
package replay

import (
	"math"
	"time"

	"github.com/wfconform/wfconform/harness/history"
)

// State is where a history stands after some of its events.
type State struct {
	history.Header
	// Now is the time of the last event.
	Now time.Duration
	// Workflows, Pods and Objects are in the order in which they appeared, deleted ones included. Objects has every kind.
	Objects   []*Object
	Workflows []*Workflow
	Pods      []*Pod
	Marks     map[string]history.Moment
	// Faults holds those that have been armed, by name.
	Faults map[string]*FaultSpan
	// Rejected holds the aliases of the Workflows that the API server refused, and Reasons what it said.
	Rejected map[string]bool
	Reasons  map[string]string
	Store    Store
	// Stop is nil until the play has ended.
	Stop *history.Stop

	applied   int
	ledger    ledger
	objects   map[string]map[string]any
	byUID     map[string]*Object
	workflows map[string]*Workflow
	pods      map[string]*Pod
	aliases   map[string]string
}

// Update is what an event changed. At most one field is set.
type Update struct {
	Revision *Revision
	Pod      *PodChange
	// Other is an object that is neither a Workflow nor a Pod.
	Other *Object
}

// PodChange is a Pod before and after an event. Before is empty on its first revision.
type PodChange struct {
	Before Pod
	After  *Pod
}

// NewState is the state before any event.
func NewState(header history.Header) *State {
	return &State{
		Header: header, Marks: map[string]history.Moment{}, Faults: map[string]*FaultSpan{}, Rejected: map[string]bool{},
		Reasons: map[string]string{}, ledger: newLedger(), byUID: map[string]*Object{},
		objects: map[string]map[string]any{}, workflows: map[string]*Workflow{}, pods: map[string]*Pod{}, aliases: map[string]string{},
	}
}

// Final is the state after every event.
func Final(h *history.History) *State { return At(h, math.MaxInt64) }

// Apply moves the state on by one event.
func (s *State) Apply(event history.Event) Update {
	s.Now = event.At
	s.applied++
	switch {
	case event.Change != nil:
		return s.change(event.Change)
	case event.Alias != nil:
		s.aliases[event.Alias.Workflow], s.Rejected[event.Alias.Alias] = event.Alias.Alias, event.Alias.Rejected
		s.Reasons[event.Alias.Alias] = event.Alias.Reason
		if workflow := s.Named(event.Alias.Workflow); workflow != nil {
			workflow.alias = event.Alias.Alias
		}
	case event.Action != nil:
		s.ledger.lastStep = sighting{at: s.Now, sequence: s.applied}
		if workflow := s.Workflow(event.Action.Workflow); workflow != nil {
			workflow.retryAsked = workflow.retryAsked || event.Action.Verb == history.VerbRetry
			workflow.DeletedByUser = workflow.DeletedByUser || event.Action.Verb == history.VerbDelete
		}
	case event.Mark != nil:
		s.Marks[event.Mark.Name] = s.ledger.placeMark(event.Mark.Moment, s.applied)
	case event.Fault != nil:
		s.applyFault(event.Fault)
	case event.Stored != nil, event.Request != nil:
		s.Store.apply(event)
	case event.Stop != nil:
		s.Stop = event.Stop
	}
	return Update{}
}

func (s *State) change(change *history.Change) Update {
	object := history.ApplyPatch(s.objects[change.UID], change.Patch)
	s.objects[change.UID] = object
	if noted := s.noteObject(change, object); change.Kind != history.KindWorkflow && change.Kind != history.KindPod {
		return Update{Other: noted}
	}
	seen := sighting{header: &s.Header, watch: change.Kind, at: s.Now, sequence: s.applied}
	s.ledger.noteWrite(change.UID, object, seen)
	if change.Kind == history.KindPod {
		pod := s.pods[change.UID]
		if pod == nil {
			pod = &Pod{UID: change.UID}
			s.pods[change.UID], s.Pods = pod, append(s.Pods, pod)
		}
		before := *pod
		pod.update(object, change, seen)
		return Update{Pod: &PodChange{before, pod}}
	}
	workflow := s.workflows[change.UID]
	if workflow == nil {
		workflow = &Workflow{UID: change.UID, Nodes: map[string]*Node{}}
		s.workflows[change.UID], s.Workflows = workflow, append(s.Workflows, workflow)
	}
	revision := workflow.update(object, change, seen)
	workflow.alias = s.aliases[workflow.Name]
	return Update{Revision: revision}
}

// Object returns the last revision of an object as the API served it. The caller must not change it.
func (s *State) Object(uid string) map[string]any { return s.objects[uid] }

// Workflow returns the Workflow with an alias, or nil.
func (s *State) Workflow(alias string) *Workflow {
	for _, workflow := range s.Workflows {
		if workflow.alias == alias {
			return workflow
		}
	}
	return nil
}

// Named returns the Workflow with a name in the cluster, or nil.
func (s *State) Named(name string) *Workflow {
	for _, workflow := range s.Workflows {
		if workflow.Name == name {
			return workflow
		}
	}
	return nil
}
