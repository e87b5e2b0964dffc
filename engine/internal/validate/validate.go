// Package validate finds what is wrong with a spec before anything runs.
package validate

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// maxNameLength is that of a label value, since pods are labelled with the workflow's name.
const maxNameLength = 63

var (
	fieldName     = regexp.MustCompile(`^[a-zA-Z0-9][-a-zA-Z0-9]{0,127}$`)
	parameterName = regexp.MustCompile(`^[-a-zA-Z0-9_]+$`)
)

type checker struct {
	library *library.Library
	globals *vars.Scope
	// queue holds every template reached so far, once.
	queue  []*library.Template
	queued map[*library.Template]bool
	// enclosing says, for an inline template, whether a variable exists at the step that it is written in.
	enclosing map[*library.Template]func(tag string) bool
}

// Workflow checks a spec and every template that it defines or can reach, and returns those templates.
func Workflow(name string, spec *api.Spec, templates *library.Library, globals *vars.Scope) ([]*library.Template, error) {
	if err := header(name, spec); err != nil {
		return nil, err
	}
	c := &checker{library: templates, globals: globals, queued: map[*library.Template]bool{}, enclosing: map[*library.Template]func(string) bool{}}
	local := library.Local(name)
	entry := &api.Step{Template: spec.Entrypoint, Arguments: spec.Arguments}
	if _, err := c.call(local, entry); err != nil {
		return nil, err
	}
	if spec.OnExit != "" {
		if _, err := c.call(local, &api.Step{Template: spec.OnExit, Arguments: spec.Arguments}); err != nil {
			return nil, fmt.Errorf("onExit %w", err)
		}
	}
	if err := c.hooks(local, spec.Hooks); err != nil {
		return nil, err
	}
	for _, template := range spec.Templates {
		if _, err := c.reach(local, &api.Step{Template: template.Name}); err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(c.queue); i++ {
		if err := c.template(c.queue[i]); err != nil {
			return nil, fmt.Errorf("templates.%s.%w", c.queue[i].Name, err)
		}
	}
	return c.queue, nil
}

func header(name string, spec *api.Spec) error {
	switch {
	case len(name) > maxNameLength:
		return fmt.Errorf("workflow name %q must not be more than %d characters long (currently %d)", name, maxNameLength, len(name))
	case spec.Entrypoint == "":
		return errors.New("spec.entrypoint is required")
	case spec.Shutdown != "" && spec.Shutdown != api.Stop && spec.Shutdown != api.Terminate:
		return fmt.Errorf("spec.shutdown '%s' is neither Stop nor Terminate", spec.Shutdown)
	}
	if err := names("spec.templates", spec.Templates, func(t api.Template) string { return t.Name }, fieldName); err != nil {
		return err
	}
	if err := retryStrategy(spec.RetryStrategy); err != nil {
		return fmt.Errorf("spec.%w", err)
	}
	if err := podGC(spec.PodGC); err != nil {
		return err
	}
	return Arguments("spec.arguments", spec.Arguments)
}

func podGC(gc *api.PodGC) error {
	if gc == nil {
		return nil
	}
	if !slices.Contains([]api.PodGCStrategy{"", api.OnPodCompletion, api.OnPodSuccess, api.OnWorkflowCompletion, api.OnWorkflowSuccess}, gc.Strategy) {
		return fmt.Errorf("podGC.strategy unknown strategy '%s'", gc.Strategy)
	}
	if _, err := metav1.LabelSelectorAsSelector(gc.LabelSelector); err != nil {
		return fmt.Errorf("podGC.labelSelector invalid: %w", err)
	}
	return nil
}

func names[T any](path string, items []T, name func(T) string, valid *regexp.Regexp) error {
	seen := map[string]bool{}
	for i, item := range items {
		switch n := name(item); {
		case n == "":
			return fmt.Errorf("%s[%d].name is required", path, i)
		case !valid.MatchString(n):
			return fmt.Errorf("%s[%d].name '%s' is invalid: it must match %s", path, i, n, valid)
		case seen[n]:
			return fmt.Errorf("%s[%d].name '%s' is not unique", path, i, n)
		default:
			seen[n] = true
		}
	}
	return nil
}

func parameterNames(path string, parameters api.Parameters) error {
	return names(path+".parameters", parameters, func(p api.Parameter) string { return p.Name }, parameterName)
}

// Arguments checks that each argument has a name of its own and a value.
func Arguments(path string, arguments api.Arguments) error {
	if err := parameterNames(path, arguments.Parameters); err != nil {
		return err
	}
	for _, p := range arguments.Parameters {
		switch {
		case p.Value == nil && p.ValueFrom == nil:
			return fmt.Errorf("%[1]s.%[2]s.value or %[1]s.%[2]s.valueFrom is required", path, p.Name)
		case p.ValueFrom != nil && p.ValueFrom.Path+p.ValueFrom.Parameter+p.ValueFrom.Expression != "":
			return fmt.Errorf("%s.%s.valueFrom only allows: default, configMapKeyRef and supplied", path, p.Name)
		case p.Value != nil && len(p.Enum) > 0 && !slices.Contains(p.Enum, *p.Value) && !isVariable(string(*p.Value)):
			return fmt.Errorf("%[1]s.%[2]s.value should be present in %[1]s.%[2]s.enum list", path, p.Name)
		}
	}
	return nil
}

func isVariable(text string) bool { return strings.Contains(text, "{{") }

// reach queues the template that a step calls. It returns nil for one that is named by a variable.
func (c *checker) reach(scope library.Scope, step *api.Step) (*library.Template, error) {
	if count(step.Template != "", step.TemplateRef != nil, step.Inline != nil) != 1 {
		return nil, errors.New("needs exactly one of template, templateRef and inline")
	}
	if ref := step.TemplateRef; isVariable(step.Template) || ref != nil && isVariable(ref.Name+ref.Template) {
		return nil, nil
	}
	template, err := c.library.Resolve(scope, step)
	if err == nil && !c.queued[template] {
		c.queued[template], c.queue = true, append(c.queue, template)
	}
	return template, err
}

// call is reach, and also checks that the step supplies the template's inputs.
func (c *checker) call(scope library.Scope, step *api.Step) (*library.Template, error) {
	if err := Arguments("arguments", step.Arguments); err != nil {
		return nil, err
	}
	template, err := c.reach(scope, step)
	if template == nil {
		return nil, err
	}
	for _, input := range template.Inputs.Parameters {
		if input.Value == nil && input.Default == nil && input.ValueFrom == nil && step.Arguments.Parameters.Get(input.Name) == nil {
			return nil, fmt.Errorf("templates.%s inputs.parameters.%s was not supplied", template.Name, input.Name)
		}
	}
	return template, nil
}

func (c *checker) hooks(scope library.Scope, hooks map[string]api.Hook) error {
	for _, name := range slices.Sorted(maps.Keys(hooks)) {
		hook := hooks[name]
		if name != api.ExitHook && hook.Expression == "" {
			return fmt.Errorf("hooks.%s Expression required", name)
		}
		if _, err := c.call(scope, &api.Step{Template: hook.Template, TemplateRef: hook.TemplateRef, Arguments: hook.Arguments}); err != nil {
			return fmt.Errorf("hooks.%s %w", name, err)
		}
	}
	return nil
}

func count(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}
