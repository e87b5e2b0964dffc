package simulate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/format"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/scenario"
)

// mostIdleTicks ends a simulation whose CronWorkflows keep declining to start anything. It is two weeks of minutes.
const mostIdleTicks = 20_160

func isCron(d format.Document) bool { return d.Kind() == history.KindCronWorkflow }

// withoutCrons leaves out the CronWorkflows beside a Workflow, which is then what the user means to simulate.
func (r *request) withoutCrons(documents []format.Document) []format.Document {
	if slices.ContainsFunc(documents, func(d format.Document) bool { return d.Kind() == scenario.Kind }) {
		return documents
	}
	return slices.DeleteFunc(documents, func(d format.Document) bool {
		if isCron(d) {
			r.notes = append(r.notes, fmt.Sprintf("%s: there is a Workflow, so the CronWorkflow %s is left out", d.Position(), nameOf(d)))
		}
		return isCron(d)
	})
}

// prepareCron applies the flags to the Workflows that a CronWorkflow starts. Outside a scenario, it also lets a suspended one run.
func (r *request) prepareCron(manifest scenario.Manifest, parameters map[string]string, entrypoint string) error {
	spec := scenario.WorkflowSpec(manifest.Unstructured)
	if spec == nil {
		return fmt.Errorf("the CronWorkflow %s has no `spec.workflowSpec`", manifest.GetName())
	}
	started := scenario.Manifest{Unstructured: &unstructured.Unstructured{Object: object{"spec": spec}}}
	if err := prepare(started, 0, parameters, entrypoint); err != nil {
		return err
	}
	own := manifest.Object["spec"].(object)
	own["workflowSpec"] = started.Object["spec"]
	delete(manifest.Object, "status")
	unstructured.RemoveNestedField(manifest.Object, "metadata", "deletionTimestamp")
	if own["suspend"] == true && r.scenario == nil {
		delete(own, "suspend")
		r.notes = append(r.notes, fmt.Sprintf("the CronWorkflow %s is suspended, and is simulated as if it were not", manifest.GetName()))
	}
	r.crons = append(r.crons, manifest.GetName())
	return nil
}

// followCron ends each CronWorkflow's work after its runs. A scenario does that by its own steps.
func (s *dryRun) followCron(note world.Note) {
	switch {
	case s.scenario != nil || !slices.Contains(s.crons, note.Workflow):
	case note.Kind == world.NoteInvalid:
		s.world.Halt(fmt.Errorf("the CronWorkflow %s has an %s%s", note.Workflow, note.Text, s.absentAdvice()))
	case note.Kind == world.NoteSkipTick:
		if s.idleTicks++; s.idleTicks == mostIdleTicks {
			s.world.Halt(fmt.Errorf("stopped after %d ticks that started nothing; %s", mostIdleTicks, note.Text))
		}
	case note.Kind == world.NoteTick:
		if len(s.started) == 0 {
			s.startClock()
		}
		if s.started[note.Workflow]++; s.started[note.Workflow] == s.runs {
			s.world.After(0, func() { s.suspend(note.Workflow) })
		}
	}
}

func (s *dryRun) absentAdvice() string {
	if i := slices.IndexFunc(s.timeline, func(note world.Note) bool { return note.Kind == world.NoteAbsent }); i >= 0 {
		return "; " + s.timeline[i].Text + " among the files given: name its file too"
	}
	return ""
}

func (s *dryRun) suspend(crons ...string) {
	for _, name := range crons {
		s.world.Halt(s.world.Patch(history.KindCronWorkflow, name, []byte(`{"spec": {"suspend": true}}`)))
	}
}

// owesRuns reports whether a CronWorkflow has started fewer workflows than were asked for.
func (s *dryRun) owesRuns() bool {
	return s.scenario == nil && slices.ContainsFunc(s.crons, func(name string) bool { return s.started[name] < s.runs })
}

// nothingStarted is the outcome where the CronWorkflows have started no Workflow, and otherwise nil.
func (s *dryRun) nothingStarted() error {
	if len(s.crons) == 0 || len(s.workflows) > 0 || s.scenario != nil {
		return nil
	}
	why := "no schedule has a tick"
	if i := slices.IndexFunc(s.timeline, func(note world.Note) bool { return note.Kind == world.NoteSkipTick }); i >= 0 {
		why = s.timeline[i].Text
	} else if i := slices.IndexFunc(s.timeline, func(note world.Note) bool { return note.Text != "" && !isRemark(note) }); i >= 0 {
		why = s.timeline[i].Text
	}
	return noAnswer("%s started no workflow: %s", strings.Join(s.crons, ", "), why)
}

// schedules tells what each CronWorkflow did, by the virtual clock.
func (s *dryRun) schedules() string {
	const kept = 30
	var rows [][]string
	for _, note := range s.timeline {
		if slices.Contains(s.crons, note.Workflow) && !isRemark(note) && note.Text != "" {
			rows = append(rows, []string{note.Time.UTC().Format(time.DateTime), note.Workflow, note.Text})
		}
	}
	if left := len(rows) - 2*kept; left > 1 {
		rows = slices.Concat(rows[:kept], [][]string{{" ...", "", fmt.Sprintf("%d lines are left out", left)}}, rows[len(rows)-kept:])
	}
	return section("Schedule, in UTC", rows)
}
