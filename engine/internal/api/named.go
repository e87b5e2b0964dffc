package api

import (
	"slices"
	"strings"
)

// Named returns the template with resolve applied to whatever names a step, a task or a template. Those fields give it
// its shape, so they are resolved when it starts, and not at each call. It returns t itself if none of them has a tag.
func (t *Template) Named(resolve func(string) string) *Template {
	hasTag := false
	replace := func(text string) string {
		if !strings.Contains(text, "{{") {
			return text
		}
		hasTag = true
		return resolve(text)
	}
	named := *t
	named.Steps = slices.Clone(t.Steps)
	for i, group := range t.Steps {
		named.Steps[i] = each(group, func(step Step) Step { return step.Named(replace) })
	}
	if t.DAG != nil {
		named.DAG = &DAG{Target: replace(t.DAG.Target), FailFast: t.DAG.FailFast, Tasks: each(t.DAG.Tasks, func(task Task) Task {
			return Task{Step: task.Named(replace), Depends: replace(task.Depends), Dependencies: each(task.Dependencies, replace)}
		})}
	}
	if !hasTag {
		return t
	}
	return &named
}

// Named returns the step with resolve applied to its name and to those of the templates that it calls.
func (s Step) Named(resolve func(string) string) Step {
	s.Name, s.Template, s.OnExit = resolve(s.Name), resolve(s.Template), resolve(s.OnExit)
	if ref := s.TemplateRef; ref != nil {
		s.TemplateRef = &TemplateRef{Name: resolve(ref.Name), Template: resolve(ref.Template), ClusterScope: ref.ClusterScope}
	}
	return s
}

func each[T any](list []T, change func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = change(list[i])
	}
	return list
}
