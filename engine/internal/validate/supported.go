package validate

import (
	"maps"
	"regexp"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/depends"
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Supported returns an [*api.UnsupportedError] for the fields of the spec, and of each template that runs if no step fails.
// A call that rests on a condition, on a computed list or on a computed name is left to the run. So is a faulty one.
func Supported(workflow string, spec *api.Spec, templates *library.Library, evaluator *expression.Evaluator) error {
	s := &survey{library: templates.Scratch(), given: givenParameters(spec, evaluator), seen: map[*library.Template]bool{}, fields: slices.Clone(spec.Unsupported)}
	local := library.Local(workflow)
	for _, name := range []string{spec.Entrypoint, spec.OnExit} {
		s.call(local, api.Step{Template: name, Arguments: spec.Arguments}, true)
	}
	s.hooks(local, spec.Hooks, spec.OnExit)
	if len(s.fields) == 0 {
		return nil
	}
	return &api.UnsupportedError{Fields: s.fields}
}

// survey follows the calls that are certain, and gathers the unsupported fields on its way.
type survey struct {
	library *library.Library
	given   *vars.Scope
	seen    map[*library.Template]bool
	fields  []string
}

// call knows the values of a template's inputs only if the workflow itself calls it.
func (s *survey) call(scope library.Scope, step api.Step, byWorkflow bool) {
	step = step.Named(s.given.SubstituteIfPossible)
	if ref := step.TemplateRef; ref != nil && isVariable(ref.Name+ref.Template) {
		return
	}
	t, err := s.library.Resolve(scope, &step)
	if err != nil || s.seen[t] {
		return
	}
	s.seen[t], s.fields = true, append(s.fields, t.Written.Unsupported...)
	known := s.given
	if byWorkflow {
		if bound, err := bind(t.Written, step.Arguments, s.given); err == nil {
			known = bound
		}
	}
	for _, inner := range certainCalls(t.Named(known.SubstituteIfPossible)) {
		s.call(t.Scope, *inner, false)
		s.call(t.Scope, api.Step{Template: inner.OnExit}, false)
		s.hooks(t.Scope, inner.Hooks, inner.OnExit)
	}
}

// hooks passes over an exit hook whose place onExit takes.
func (s *survey) hooks(scope library.Scope, hooks map[string]api.Hook, onExit string) {
	for _, name := range slices.Sorted(maps.Keys(hooks)) {
		if hook := hooks[name]; hook.Expression == "" && (name != api.ExitHook || onExit == "") {
			s.call(scope, api.Step{Template: hook.Template, TemplateRef: hook.TemplateRef}, false)
		}
	}
}

func certainCalls(t *api.Template) []*api.Step {
	if t.DAG == nil {
		return slices.DeleteFunc(t.Calls(), mayBeSkipped)
	}
	graph, err := depends.Build(t.DAG)
	if err != nil {
		return nil
	}
	targets, _ := graph.Targets(t.DAG.Target) // a target that only the run can name gives none
	tasks, _ := depends.Order(targets)        // Build has refused any cycle
	// A task is certain if it runs both when every doubtful call is made, and when none is.
	var certain []*api.Step
	all, none := outcomes{}, outcomes{}
	for _, task := range tasks {
		if withAll, withNone := all.play(task, false), none.play(task, mayBeSkipped(&task.Step)); withAll && withNone {
			certain = append(certain, &task.Step)
		}
	}
	return certain
}

func mayBeSkipped(step *api.Step) bool {
	return step.When != "" || step.WithParam != "" || step.WithSequence != nil && isVariable(vars.JSON(step.WithSequence))
}

// outcomes says how the tasks of a DAG end, if none fails.
type outcomes map[string]depends.Outcome

// play reports whether the task runs.
func (o outcomes) play(task *depends.Task, skipped bool) bool {
	switch {
	case !task.Condition(func(name string) depends.Outcome { return o[name] }):
		o[task.Name] = depends.Outcome{Phase: api.Omitted}
	case skipped:
		o[task.Name] = depends.Outcome{Phase: api.Skipped}
	default:
		o[task.Name] = depends.Outcome{Phase: api.Succeeded, Instances: []api.Phase{api.Succeeded}}
	}
	return o[task.Name].Phase == api.Succeeded
}

// checkedWhole matches the parts of a template in which one field may stand in for another, such as the sources of an artifact.
var checkedWhole = regexp.MustCompile(`\.(inline|artifacts\[\d+\]|archiveLocation|valueFrom|source|manifestFrom)\.`)

// mayLookFaulty reports a template that could fail its checks only because decoding left a field out.
func mayLookFaulty(t *api.Template) bool {
	return t.Unsupported != nil && (t.NodeType() == "" || slices.ContainsFunc(t.Unsupported, checkedWhole.MatchString))
}
