package simulate

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/internal/run"
)

func (s *dryRun) conclude() error {
	unfinished := slices.ContainsFunc(s.workflows, func(r *record) bool { return !r.Status.Phase.Finished() })
	halt := s.world.Err()
	if limit, ok := errors.AsType[*world.LimitError](halt); ok {
		s.limited = unfinished
		switch {
		case limit.Limit == world.TimeLimit && !unfinished && s.acted == len(s.actions):
			halt = nil // Only a far-off TTL was left.
		case limit.Limit == world.WorkLimit, limit.Limit == world.RestlessLimit:
			return s.noAnswer(limit.Error())
		default:
			return s.noAnswer(fmt.Sprintf("%v (--max-%s raises it)", limit, limit.Limit))
		}
	}
	switch stop := s.stop(); {
	case errors.Is(halt, errOutputNeeded):
		return fmt.Errorf("no answer: %w: %s", halt, printable(s.stubAdvice(s.needed...)))
	case halt != nil:
		return errors.New("no answer: " + printable(halt.Error()))
	case s.doubted() != nil && !unfinished:
		return s.doubted()
	case s.verdict != nil:
		return s.judged()
	case stop.Cause == history.Spoiled || stop.Cause == history.Refused:
		return errors.New("no answer: " + printable(stop.Detail))
	case unfinished:
		return s.noAnswer("the workflow never ends")
	case stop.Cause != history.Played:
		return errors.New("no answer: the scenario " + printable(stop.Detail))
	}
	for _, r := range s.workflows {
		if r.Status.Phase != "Succeeded" && !s.resubmitted(r) {
			return s.failed(r)
		}
	}
	return nil
}

// failed is no answer if the workflow asked for an object that was not given, since the cluster may have it.
func (s *dryRun) failed(r *record) error {
	for _, note := range s.timeline {
		if note.Workflow == r.Name && note.Kind == world.NoteAbsent {
			return errors.New("no answer: " + printable(note.Text) + " among the files given: name its file too")
		}
	}
	return run.Failed
}

// resubmitted reports whether a copy has taken the workflow's place.
func (s *dryRun) resubmitted(original *record) bool {
	const label = "workflows.argoproj.io/resubmitted-from-workflow"
	return slices.ContainsFunc(s.workflows, func(r *record) bool { return r.Labels[label] == original.Name })
}

func (s *dryRun) stop() history.Stop {
	if s.history == nil {
		return history.Stop{Cause: history.Played}
	}
	return *s.history.Events[len(s.history.Events)-1].Stop
}

func (s *dryRun) judged() error {
	switch s.verdict.Outcome {
	case judge.Passed:
		return nil
	case judge.Failed:
		return run.Failed
	}
	return errors.New("no answer: " + printable(s.verdict.Reason))
}

// noAnswer adds what was going on.
func (s *dryRun) noAnswer(why string) error {
	const most = 10
	var lines []string
	for _, r := range s.workflows {
		if !r.Status.Phase.Finished() {
			lines = append(lines, s.goingOn(r)...)
		}
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return errors.New(strings.Join(append([]string{"no answer: " + printable(why)}, lines...), "\n  "))
}

func (s *dryRun) goingOn(r *record) []string {
	const advice = ", and nobody resumes it: add --at 'TIME resume'"
	var lines []string
	var spec struct{ Suspend bool }
	if json.Unmarshal(r.Spec, &spec) == nil && spec.Suspend {
		lines = append(lines, "the workflow is suspended"+advice)
	}
	for _, node := range r.Status.Nodes {
		activity, pod := "", world.PodName(r.Workflow, node)
		switch {
		case node.Phase.Finished():
		case node.Type == "Suspend" && s.world.Err() == nil:
			activity = "it is suspended" + advice
		case node.Type == "Suspend":
			activity = "it is suspended"
		case pod != "":
			activity = s.world.Activity(pod)
		default:
			activity = node.Message
		}
		if activity != "" {
			lines = append(lines, printable(r.label(node.Name)+": "+activity))
		}
	}
	slices.Sort(lines)
	return lines
}
