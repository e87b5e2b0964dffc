package cron

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// longestName leaves room for a dash and a time in a workflow's name, which must fit in a label.
const longestName = 52

// readSpec says what is wrong with the fields around workflowSpec. It leaves a spec in any case.
func (p *pass) readSpec() error {
	spec, err := api.Decode[api.CronSpec](p.cron.Spec, "spec")
	if p.spec = cmp.Or(spec, &api.CronSpec{}); err != nil {
		return err
	}
	if spec.Schedule != "" {
		if len(spec.Schedules) > 0 {
			return errors.New("spec.schedule and spec.schedules cannot both be set")
		}
		spec.Schedules = []string{spec.Schedule}
	}
	if p.timetable, err = parseTimetable(spec.Schedules, spec.Timezone); err != nil {
		return err
	}
	switch {
	case len(p.cron.Name) > longestName:
		return fmt.Errorf("the name %q must not be more than %d characters long (currently %d)", p.cron.Name, longestName, len(p.cron.Name))
	case !slices.Contains([]api.ConcurrencyPolicy{"", api.Allow, api.Forbid, api.Replace}, spec.ConcurrencyPolicy):
		return fmt.Errorf("spec.concurrencyPolicy '%s' is none of Allow, Forbid and Replace", spec.ConcurrencyPolicy)
	case spec.StartingDeadlineSeconds < 0:
		return errors.New("spec.startingDeadlineSeconds cannot be negative")
	case len(spec.WorkflowSpec) == 0:
		return errors.New("spec.workflowSpec is required")
	}
	if err := vars.CheckSyntax(spec.When); err != nil {
		return fmt.Errorf("spec.when: %w", err)
	}
	return nil
}

// checkWorkflow is repeated in each pass, as a template that was missing may have come.
func (p *pass) checkWorkflow() (problem, err error) {
	wf := p.workflowFor(p.cron.CreationTimestamp.Time) // With a steady name, a message stays the same.
	if problem, err = core.Check(core.Input{Workflow: wf, Source: p.in.Source, Now: p.in.Now, Surroundings: p.in.Surroundings}); problem != nil {
		problem = fmt.Errorf("spec.workflowSpec: %w", problem)
	}
	return problem, err
}

func (p *pass) reportSpec(problem error) {
	if isNew := p.in.Cron.Annotations[annotationDiary] == ""; isNew && p.spec.Schedule != "" {
		p.log.Add(decision.Note, nil).Say("spec.schedule works only up to Argo 3.7: Argo 4.0 replaced it with the list schedules")
	}
	if !p.cron.Status.SetProblem(api.ConditionSpecError, problem) || problem == nil {
		return
	}
	if unsupported, isUnsupported := errors.AsType[*api.UnsupportedError](problem); isUnsupported {
		p.log.Add(decision.Unsupported, nil).Say("%v", unsupported)
	} else {
		p.log.Add(decision.Invalid, nil).Say("invalid spec: %v", problem)
	}
}
