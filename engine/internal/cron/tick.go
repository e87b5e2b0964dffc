package cron

import (
	"fmt"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

const (
	// patience is how late an engine that was up all along may act on a tick, whatever the starting deadline.
	patience = time.Minute
	// blink is how long before the engine's start a tick still counts as on time.
	blink = time.Second
)

// takeTick decides the fate of the latest tick. Any before it that were missed are passed over.
func (p *pass) takeTick(isValid bool) {
	if tick := p.timetable.latest(p.diary.Tick, p.in.Now); !tick.IsZero() {
		p.diary.Tick, p.diary.Fate = tick, closed
		if !p.isOnTime(tick) && !p.isWithinDeadline(tick) {
			if !p.diary.Suspended {
				p.skip("it was missed, and no starting deadline covers it")
			}
		} else if why := p.decide(isValid); why != "" {
			p.skip(why)
		}
	} else if p.diary.Fate == heldBack && p.isWithinDeadline(p.diary.Tick) {
		p.decide(isValid)
	}
}

func (p *pass) isOnTime(tick time.Time) bool {
	return !p.diary.Suspended && p.in.Up.Sub(tick) < blink && p.in.Now.Sub(tick) < patience
}

func (p *pass) isWithinDeadline(tick time.Time) bool {
	return p.in.Now.Sub(tick).Seconds() < float64(p.spec.StartingDeadlineSeconds)
}

// decide sets the fate of the diary's tick, and says why it starts no workflow now, or returns "".
func (p *pass) decide(isValid bool) (why string) {
	p.diary.Fate = heldBack
	if !isValid {
		return "the spec is invalid"
	}
	if p.spec.Suspend {
		return "the CronWorkflow is suspended"
	}
	if holds, err := p.when(); !holds {
		p.diary.Fate = closed
		if p.cron.Status.SetProblem(api.ConditionSubmissionError, err); err != nil {
			return err.Error()
		}
		return "`when` is false"
	}
	if p.spec.ConcurrencyPolicy == api.Forbid && len(p.active) > 0 {
		return "the policy is Forbid, and " + p.active[0].Name + " is unfinished"
	}
	p.diary.Fate = owed
	p.cron.Status.SetProblem(api.ConditionSubmissionError, nil)
	p.log.Add(decision.Tick, nil, p.facts()...).Say("the tick of %s starts %s", p.tickText(), p.nameFor(p.diary.Tick))
	return ""
}

func (p *pass) skip(why string) {
	p.log.Add(decision.SkipTick, nil, p.facts()...).Say("the tick of %s starts nothing: %s", p.tickText(), why)
}

func (p *pass) tickText() string { return p.diary.Tick.Format(time.RFC3339) }

func (p *pass) facts() []decision.Fact {
	return []decision.Fact{
		decision.Interval.If(len(p.timetable.intervals) > 0), decision.BarrenSchedule.If(p.timetable.hasBarren()),
		decision.ReadsMetadata.If(p.readsMetadata()), decision.AfterAFinish.If(p.cron.Status.Succeeded+p.cron.Status.Failed > 0),
	}
}

// settle asks for the workflow that is owed, until it is seen or it is too late.
func (p *pass) settle(isValid bool) {
	switch tick := p.diary.Tick; {
	case p.diary.Fate != owed:
	case p.in.Refusal != nil:
		p.diary.Fate = closed
		p.cron.Status.Failed++
		p.cron.Status.SetProblem(api.ConditionSubmissionError, fmt.Errorf("cannot create %s: %w", p.nameFor(tick), p.in.Refusal))
		p.skip(p.in.Refusal.Error())
	case p.in.Now.Sub(tick) >= patience && !p.isWithinDeadline(tick), !isValid, p.spec.Suspend:
		p.diary.Fate = closed
		p.skip("its workflow could not be created in time")
	default:
		if p.spec.ConcurrencyPolicy == api.Replace {
			p.terminateActive()
		}
		p.act(Create, p.workflowFor(tick))
	}
}

func (p *pass) terminateActive() {
	for _, wf := range p.active {
		if spec, _ := api.Decode[struct {
			Shutdown api.Shutdown `json:"shutdown"`
		}](wf.Spec, "spec"); spec == nil || spec.Shutdown != api.Terminate {
			p.log.Add(decision.Kill, nil).Say("the policy is Replace, so %s is terminated", wf.Name)
			p.act(Terminate, wf)
		}
	}
}

func (p *pass) nameFor(tick time.Time) string { return fmt.Sprintf("%s-%d", p.cron.Name, tick.Unix()) }

func (p *pass) workflowFor(tick time.Time) *api.Workflow {
	given := p.spec.WorkflowMetadata
	wf := &api.Workflow{
		TypeMeta: metav1.TypeMeta{APIVersion: api.APIVersion, Kind: "Workflow"},
		ObjectMeta: metav1.ObjectMeta{
			Name: p.nameFor(tick), Namespace: p.cron.Namespace,
			Labels: maps.Clone(given.Labels), Annotations: maps.Clone(given.Annotations), Finalizers: slices.Clone(given.Finalizers),
			OwnerReferences: []metav1.OwnerReference{{
				APIVersion: api.APIVersion, Kind: api.KindCronWorkflow, Name: p.cron.Name, UID: p.cron.UID, Controller: new(true), BlockOwnerDeletion: new(true),
			}},
		},
		Spec: p.spec.WorkflowSpec,
	}
	metav1.SetMetaDataLabel(&wf.ObjectMeta, api.LabelCronWorkflow, p.cron.Name)
	metav1.SetMetaDataAnnotation(&wf.ObjectMeta, api.AnnotationScheduledTime, tick.UTC().Format(time.RFC3339))
	return wf
}
