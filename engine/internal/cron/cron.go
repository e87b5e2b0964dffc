// Package cron is the logic of a CronWorkflow, as one pure function: [Reconcile].
//
// A tick is a moment that a schedule names. Its fate is stored before its workflow is created, and that workflow is
// named after it. So a shell may stop between any two writes: no tick is lost that way, and none starts two workflows.
package cron

import (
	"reflect"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/expression"
)

// Input is everything that one reconciliation depends on. Reconcile changes none of it.
type Input struct {
	// Cron needs a name, a namespace, a UID and a creation time.
	Cron *api.CronWorkflow
	// Workflows are all that have its label just now, in any order. A stale list would let Forbid overlap.
	Workflows []*api.Workflow
	// Deleted are the last states of those that have gone since the last call, if the shell saw them. Only their metadata and phase are read.
	Deleted []*api.Workflow
	// Refusal says why the API server will never take the workflow that the last call asked for.
	Refusal error
	// Source is asked only for templates.
	Source core.Source
	// Up is when the shell started. A tick from before then was missed.
	Up, Now      time.Time
	Surroundings expression.Surroundings
}

// Result is the outcome of one reconciliation.
type Result struct {
	// Cron is the input with its new status, labels and annotations.
	Cron *api.CronWorkflow
	// Changed says that Cron differs from the input. Store it before performing any action.
	Changed bool
	// Actions are to be performed in order. Each call asks for them again until the input shows their effect.
	Actions []Action
	// WakeAt, unless zero, is the next tick.
	WakeAt    time.Time
	Decisions []decision.Decision
}

// Action is one write to a Workflow.
type Action struct {
	Kind     core.ActionKind
	Workflow *api.Workflow
}

// The kinds of action.
const (
	// Create has no effect if the name is taken.
	Create core.ActionKind = "CreateWorkflow"
	// Terminate sets spec.shutdown, if the workflow still has that UID.
	Terminate core.ActionKind = "TerminateWorkflow"
	// Delete has an effect only if the workflow still has that resource version, so it spares one that was just retried.
	Delete = core.DeleteWorkflow
)

// pass is the working state of one call to Reconcile.
type pass struct {
	in        Input
	cron      *api.CronWorkflow
	spec      *api.CronSpec
	timetable timetable
	diary     diary
	// workflows are those that the CronWorkflow owns, by name, and active the unfinished ones among them.
	workflows, active []*api.Workflow
	evaluator         *expression.Evaluator
	log               decision.Log
	actions           []Action
}

// Reconcile takes a CronWorkflow as far as it can go at in.Now. Its only errors are those of in.Source.
func Reconcile(in Input) (Result, error) {
	if in.Cron.DeletionTimestamp != nil {
		return Result{Cron: in.Cron}, nil
	}
	p := &pass{in: in, cron: in.Cron.Clone(), evaluator: expression.New(in.Now, in.Surroundings), log: decision.Log{Now: in.Now}}
	problem := p.readSpec()
	p.openDiary()
	p.track()
	if problem == nil {
		p.prune()
		problem = p.stopIfDone()
	}
	var wakeAt time.Time
	if p.cron.Status.Phase != api.CronStopped {
		if problem == nil {
			var err error
			if problem, err = p.checkWorkflow(); err != nil {
				return Result{}, err
			}
		}
		p.reportSpec(problem)
		p.takeTick(problem == nil)
		p.settle(problem == nil)
		if p.diary.Suspended = p.spec.Suspend; !p.spec.Suspend {
			wakeAt = p.timetable.next(in.Now)
		}
	}
	p.diary.writeTo(p.cron)
	return Result{Cron: p.cron, Changed: !same(*p.cron, *in.Cron), Actions: p.actions, WakeAt: wakeAt, Decisions: p.log.Decisions}, nil
}

func same(a, b api.CronWorkflow) bool {
	for _, status := range []*api.CronStatus{&a.Status, &b.Status} {
		if len(status.Active) == 0 {
			status.Active = nil
		}
		if len(status.Conditions) == 0 {
			status.Conditions = nil
		}
	}
	return reflect.DeepEqual(a, b)
}

func (p *pass) act(kind core.ActionKind, wf *api.Workflow) {
	p.actions = append(p.actions, Action{Kind: kind, Workflow: wf})
}
