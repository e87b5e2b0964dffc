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

func noAnswer(format string, args ...any) error {
	return errors.New("no answer: " + printable(fmt.Sprintf(format, args...)))
}

// conclude returns the command's error.
func (s *dryRun) conclude() error {
	unfinished := slices.ContainsFunc(s.workflows, func(r *workflow) bool { return !r.Status.Phase.Finished() })
	halt := s.world.Err()
	if limit, ok := errors.AsType[*world.LimitError](halt); ok {
		s.limited = unfinished
		switch {
		case limit.Limit == world.TimeLimit && !unfinished && s.acted == len(s.actions) && !s.owesRuns():
			halt = nil // Only a far-off TTL was left.
		case limit.Limit == world.WorkLimit, limit.Limit == world.RestlessLimit:
			return s.unfinished(limit.Error())
		default:
			return s.unfinished(fmt.Sprintf("%v (--max-%s raises it)", limit, limit.Limit))
		}
	}
	refusal, isRefusal := errors.AsType[unsupportedError](halt)
	switch {
	case isRefusal:
		return errors.New(strings.Join(append([]string{noAnswer("%v", refusal).Error()}, s.slipsIn(refusal)...), "\n  "))
	case errors.Is(halt, errOutputNeeded):
		return noAnswer("%v: %s", halt, s.stubAdvice(s.needed...))
	case halt != nil:
		return noAnswer("%v", halt)
	case s.nothingStarted() != nil:
		return s.nothingStarted()
	case s.doubted() != nil && !unfinished:
		return s.doubted()
	case s.verdict != nil:
		return s.judged()
	case s.stop.Cause == history.Spoiled || s.stop.Cause == history.Refused:
		return noAnswer("%s", s.stop.Detail)
	case unfinished:
		return s.unfinished("the workflow never ends")
	case s.stop.Cause != history.Played:
		return noAnswer("the scenario %s", s.stop.Detail)
	}
	for _, r := range s.workflows {
		if r.Status.Phase != "Succeeded" && !s.resubmitted(r) && !s.isChild(r.Name) {
			return s.failed(r)
		}
	}
	return nil
}

// failed is no answer if the workflow asked for an object that was not given, since the cluster may have it.
func (s *dryRun) failed(r *workflow) error {
	for _, note := range s.timeline {
		if (note.Workflow == r.Name || s.isChild(note.Workflow)) && note.Kind == world.NoteAbsent {
			return noAnswer("%s among the files given: name its file too", note.Text)
		}
	}
	return run.Failed
}

// isChild reports a workflow that a step has created. Its outcome counts only through its parent's.
func (s *dryRun) isChild(name string) bool {
	return slices.ContainsFunc(s.timeline, func(note world.Note) bool { return note.Child == name })
}

// resubmitted reports whether a copy has taken the workflow's place.
func (s *dryRun) resubmitted(original *workflow) bool {
	const label = "workflows.argoproj.io/resubmitted-from-workflow"
	return slices.ContainsFunc(s.workflows, func(r *workflow) bool { return r.Labels[label] == original.Name })
}

func (s *dryRun) judged() error {
	switch s.verdict.Outcome {
	case judge.Passed:
		return nil
	case judge.Failed:
		return run.Failed
	}
	return noAnswer("%s", s.verdict.Reason)
}

// unfinished is no answer, with what was going on.
func (s *dryRun) unfinished(why string) error {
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

func (s *dryRun) goingOn(r *workflow) []string {
	advice := r.resumeAdvice()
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
