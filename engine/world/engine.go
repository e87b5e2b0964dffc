package world

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
)

type (
	// Input is all that the engine sees of one workflow.
	Input = core.Input
	// Result is the workflow's new status, and the actions to take.
	Result = core.Result
	// Engine makes one pass over a workflow.
	Engine func(Input) (Result, error)
)

// Reconcile is the reference engine.
func Reconcile(in Input) (Result, error) { return core.Reconcile(in) }

// ErrCrashed halts a world whose engine has panicked and could not even end the workflow.
var ErrCrashed = errors.New("the engine died")

func (w *World) callEngine(in Input) (result Result, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("%w: panic: %v", ErrCrashed, problem)
		}
	}()
	return w.options.Engine(in)
}

// StoreStatus is the kind of the one [Write] that is not an action.
const StoreStatus core.ActionKind = "StoreStatus"

// Write is one request by which the engine changes the cluster, or tries to.
type Write struct {
	Kind core.ActionKind
	// Name is the pod's, the workflow's or the other object's.
	Name string
	// Unsent counts the actions that were to go side by side with this one, and have not gone yet.
	Unsent int
}

// errDown ends the pass in which the engine is restarted.
var errDown = errors.New("the engine is down")

// RestartEngine kills the engine, which loses all that it remembers, and starts it again after the downtime.
// Pods and users go on meanwhile.
func (w *World) RestartEngine(downtime time.Duration) {
	for _, wf := range w.workflows {
		wf.queued.Stop()
		wf.alarm.Stop()
		wf.queued = nil
		clear(wf.refusals)
	}
	w.forgetCrons()
	w.restart.Stop()
	w.restart = w.clock.After(downtime, func() {
		w.restart, w.up = nil, w.Now()
		w.Wake()
	})
}

// writer is the commit.Shell of one pass, in the world.
type writer struct {
	w  *World
	wf *workflow
}

func (s writer) Store(old, edited *api.Workflow) error {
	s.w.update(s.wf, edited)
	if len(edited.Status.Nodes) > len(old.Status.Nodes) {
		s.w.checkAttempts(edited)
	}
	s.w.countChange(s.wf)
	return s.wrote(Write{Kind: StoreStatus, Name: edited.Name})
}

// countChange halts an engine that never comes to rest.
func (w *World) countChange(wf *workflow) {
	if wf.restless++; wf.restless > maxRestless {
		w.Halt(&LimitError{Limit: RestlessLimit, Text: fmt.Sprintf("%d changes to the workflow with no change to a pod", maxRestless)})
	}
}

func (s writer) Accept(result core.Result) error {
	s.w.noteAll(s.wf.object.Name, result.Decisions)
	s.w.trackExpiry(s.wf, result.Decisions)
	s.w.setAlarm(s.wf, result.WakeAt)
	s.wf.follows = result.Follows
	return nil
}

func (s writer) Perform(actions []core.Action) error {
	if s.w.options.LastActionFirst {
		slices.Reverse(actions)
	}
	for i, action := range actions {
		s.w.perform(s.wf, action)
		if err := s.wrote(Write{Kind: action.Kind, Name: action.Name, Unsent: len(actions) - 1 - i}); err != nil {
			return err
		}
	}
	return nil
}

func (s writer) wrote(write Write) error {
	if s.w.options.OnWrite != nil {
		s.w.options.OnWrite(write)
	}
	if s.w.restart != nil {
		return errDown
	}
	return nil
}
