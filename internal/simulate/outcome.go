package simulate

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/api"
	"github.com/wfconform/wfconform/engine/world"
	"github.com/wfconform/wfconform/harness/history"
	"github.com/wfconform/wfconform/harness/judge"
	"github.com/wfconform/wfconform/internal/exit"
	"github.com/wfconform/wfconform/internal/shellquote"
	"github.com/wfconform/wfconform/internal/simulated"
)

func (s *simulation) conclude() error {
	unfinished := slices.ContainsFunc(s.workflows, func(r *record) bool { return !r.Status.Phase.Finished() })
	halt := s.world.Err()
	if limit, ok := errors.AsType[*world.LimitError](halt); ok {
		s.limited = unfinished
		switch {
		case limit.Limit == world.TimeLimit && !unfinished && s.acted == len(s.actions):
			halt = nil // Only a far-off TTL was left.
		case limit.Limit == world.WorkLimit:
			return s.noAnswer(limit.Error())
		default:
			return s.noAnswer(fmt.Sprintf("%v (--max-%s raises it)", limit, limit.Limit))
		}
	}
	switch stop := s.stop(); {
	case halt != nil:
		return errors.New("no answer: " + printable(halt.Error()))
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
		if r.Status.Phase != api.Succeeded && !s.resubmitted(r) {
			return exit.Failed
		}
	}
	return nil
}

// resubmitted reports whether a copy has taken the workflow's place.
func (s *simulation) resubmitted(original *record) bool {
	return slices.ContainsFunc(s.workflows, func(r *record) bool { return r.Labels[api.LabelResubmittedFrom] == original.Name })
}

func (s *simulation) stop() history.Stop {
	if s.history == nil {
		return history.Stop{Cause: history.Played}
	}
	return *s.history.Events[len(s.history.Events)-1].Stop
}

func (s *simulation) judged() error {
	switch s.verdict.Outcome {
	case judge.Passed:
		return nil
	case judge.Failed:
		return exit.Failed
	}
	return errors.New("no answer: " + printable(s.verdict.Reason))
}

// noAnswer adds what was going on.
func (s *simulation) noAnswer(why string) error {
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

func (s *simulation) goingOn(r *record) []string {
	const advice = ", and nobody resumes it: add --at 'TIME resume'"
	var lines []string
	if spec, _ := api.Decode[api.Spec](r.Spec, "spec"); spec != nil && spec.Suspend {
		lines = append(lines, "the workflow is suspended"+advice)
	}
	for _, node := range r.Status.Nodes {
		activity := ""
		switch {
		case node.Phase.Finished():
		case node.Type == api.NodeSuspend && s.world.Err() == nil:
			activity = "it is suspended" + advice
		case node.Type == api.NodeSuspend:
			activity = "it is suspended"
		case node.Type == api.NodePod:
			activity = s.world.Activity(api.PodName(r.Workflow, &node))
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

// label is the name that the tree shows for a node.
func (r *record) label(node string) string {
	return cmp.Or(r.Status.Nodes[api.NodeID(r.Name, node)].DisplayName, node, r.Name)
}

// stepName is the name of the step, task or hook behind a node, or "" for the entrypoint.
func stepName(workflow, node string) string {
	path := parenthesised.ReplaceAllString(simulated.Path(workflow, node), "")
	_, name, _ := strings.Cut(path[max(0, strings.LastIndexByte(path, '.')):], ".")
	return name
}

// needed reports whether any template refers to the output. The engine asks for a result only if one does.
func (s *simulation) needed(note world.Note) bool {
	parameter := note.Missing.Parameter
	if parameter == "" {
		return true
	}
	const open, shut = `(\.|\[\\?['"])`, `(\\?['"]\])?`
	member := func(name string) string { return open + regexp.QuoteMeta(name) + shut }
	// A loop's outputs can also be taken all at once.
	pattern := `(steps|tasks)` + member(stepName(note.Workflow, note.Node)) + `\.outputs\.parameters(` + member(parameter) + `[^\w-]|\s*\}\})`
	if global := note.GlobalName; global != "" {
		pattern += `|workflow\.outputs\.parameters` + member(global) + `[^\w-]`
	}
	return regexp.MustCompile(pattern).MatchString(s.source)
}

// stubAdvice names the flag that would supply a missing output.
func (s *simulation) stubAdvice(note world.Note) string {
	r, node := s.record(note.Workflow), note.Missing.Node
	address := cmp.Or(stepName(r.Name, node), r.Status.Nodes[api.NodeID(r.Name, node)].TemplateName)
	field := "result"
	if note.Missing.Parameter != "" {
		field = "outputs." + note.Missing.Parameter
	}
	return "add " + shellquote.Join([]string{"--stub", address + "." + field + "=VALUE"})
}
