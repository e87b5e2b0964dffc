package world

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/action"
	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/commit"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/cron"
	"github.com/wfconform/wfconform/engine/world/internal/clock"
)

// The kinds of note about a CronWorkflow's ticks. The note's Workflow is the CronWorkflow's name.
const (
	NoteTick     = decision.Tick
	NoteSkipTick = decision.SkipTick
)

// StoreCronStatus is the kind of the [Write] that stores a CronWorkflow.
const StoreCronStatus = "StoreCronStatus"

// cronJob is the engine's place in the queue for a CronWorkflow, which is stored among the other objects.
type cronJob struct {
	queued, alarm *clock.Timer
	deleted       []*api.Workflow
	// phases has the last phase of each of its workflows. No other change to one matters.
	phases map[string]api.Phase
	// templates is what looks up the templates, and remembers which were missing.
	templates source
}

// wakeCron queues a pass over the CronWorkflow with that name, if there is one.
func (w *World) wakeCron(name string) {
	if w.objects[objectKey{api.KindCronWorkflow, name}] == nil || w.restart != nil {
		return
	}
	job := w.crons[name]
	if job == nil {
		job = &cronJob{phases: map[string]api.Phase{}, templates: source{w, &workflow{object: &api.Workflow{}}}}
		job.templates.wf.object.Name = name
		w.crons[name] = job
	}
	if job.queued == nil {
		job.queued = w.clock.LastAt(w.Now().Add(engineDelay+w.options.EngineLag), func() {
			job.queued = nil
			w.reconcileCron(name, job)
		})
	}
}

func (w *World) wakeCrons() {
	for _, object := range w.listObjects(api.KindCronWorkflow) {
		w.wakeCron(object.GetName())
	}
}

// tellCron wakes the CronWorkflow that started the workflow of a revision.
func (w *World) tellCron(revision Revision) {
	wf := revision.Workflow
	if wf == nil {
		return
	}
	name := wf.Labels[api.LabelCronWorkflow]
	job := w.crons[name]
	if job == nil {
		return
	}
	if phase, isKnown := job.phases[wf.Name]; !isKnown || phase != wf.Status.Phase || revision.Deleted || wf.DeletionTimestamp != nil {
		w.wakeCron(name)
	}
	if job.phases[wf.Name] = wf.Status.Phase; revision.Deleted {
		job.deleted = append(job.deleted, wf)
		delete(job.phases, wf.Name)
	}
}

// forgetCrons is what a restart does.
func (w *World) forgetCrons() {
	for _, name := range slices.Sorted(maps.Keys(w.crons)) {
		w.crons[name].queued.Stop()
		w.crons[name].alarm.Stop()
	}
	clear(w.crons)
}

func (w *World) reconcileCron(name string, job *cronJob) {
	in := cron.Input{Cron: stored[api.CronWorkflow](w, api.KindCronWorkflow, name), Deleted: job.deleted, Source: job.templates, Up: w.up, Now: w.Now()}
	if job.deleted = nil; in.Cron == nil {
		return
	}
	for _, wf := range sortedValues(w.workflows) {
		if wf.object.Labels[api.LabelCronWorkflow] == name {
			in.Workflows = append(in.Workflows, wf.object)
		}
	}
	in.Surroundings.Seed = sha256.Sum256([]byte(name + "/" + in.Cron.ResourceVersion))
	in.Surroundings.OnPlaceholder = func(string) {}
	if err := commit.CronPass(cronWriter{writer{w: w}, name, job}, in); err != nil && !errors.Is(err, errDown) {
		w.Halt(fmt.Errorf("reconciling %s: %w", name, err))
	}
}

// cronWriter is the commit.CronShell of one pass, in the world.
type cronWriter struct {
	writer writer
	name   string
	job    *cronJob
}

func (s cronWriter) Store(_, edited *api.CronWorkflow) error {
	manifest, err := json.Marshal(edited)
	if err != nil {
		return err
	}
	object, err := decodeObject(manifest)
	if err == nil {
		err = s.writer.w.put(object)
	}
	if err != nil {
		return err
	}
	edited.ResourceVersion = object.GetResourceVersion()
	return s.writer.wrote(Write{Kind: StoreCronStatus, Name: s.name})
}

func (s cronWriter) Accept(result cron.Result) {
	w := s.writer.w
	for _, d := range result.Decisions {
		w.note(s.name, d)
	}
	if s.job.alarm.Stop(); !result.WakeAt.IsZero() {
		s.job.alarm = w.clock.At(result.WakeAt, func() { w.wakeCron(s.name) })
	}
}

func (s cronWriter) Perform(a cron.Action) (err error) {
	w, name := s.writer.w, a.Workflow.Name
	switch exists := w.workflows[name] != nil; {
	case w.err != nil:
	case a.Kind == cron.Create && !exists:
		if _, err = w.submit(a.Workflow); err != nil {
			return fmt.Errorf("%w: %w", commit.ErrUnstorable, err)
		}
	case a.Kind == cron.Terminate:
		err = w.edit(name, action.Terminate)
	case a.Kind == cron.Delete && exists:
		_, err = w.Act("delete", name, ActionOptions{})
	}
	if err != nil {
		return err
	}
	return s.writer.wrote(Write{Kind: a.Kind, Name: name})
}
