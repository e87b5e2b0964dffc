// Package validate finds what is wrong with a spec before anything runs.
//
// It follows the calls from the entrypoint, then from the exit handler, and then takes the remaining templates. The order
// matters: a template is checked once, against the variables that exist when it is first reached.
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
	"github.com/wfconform/wfconform/engine/internal/expression"
	"github.com/wfconform/wfconform/engine/internal/library"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// maxNameLength is that of a label value, since pods are labelled with the workflow's name.
const maxNameLength = 63

var fieldName = regexp.MustCompile(`^[a-zA-Z0-9][-a-zA-Z0-9]{0,127}$`)

type checker struct {
	library *library.Library
	// podMetadata holds, for the workflow's own templates, what counts as part of each.
	podMetadata map[library.Scope]api.Metadata
	// globals are the names under workflow that exist so far, without that prefix.
	globals map[string]bool
	// given holds the values that the spec itself gives to the workflow's parameters.
	given   *vars.Scope
	checked map[*library.Template]bool
	// inlines are the scopes and names under which an inline template has been met.
	inlines map[string]bool
	reached []*library.Template
	// anyGlobal says that a template which could not be checked may export any global output.
	anyGlobal bool
	// anyGlobalArtifact says that an artifact is exported under a name that only the run knows.
	anyGlobalArtifact bool
}

// Workflow checks a spec and every template that it defines or can reach, and returns those templates.
func Workflow(meta metav1.ObjectMeta, spec *api.Spec, templates *library.Library, evaluator *expression.Evaluator) ([]*library.Template, error) {
	if err := header(meta.Name, spec); err != nil {
		return nil, err
	}
	c := &checker{
		library: templates, globals: globals(meta, spec), given: givenParameters(spec, evaluator),
		checked: map[*library.Template]bool{}, inlines: map[string]bool{},
	}
	local := library.Local(meta.Name)
	if spec.WorkflowTemplateRef == nil {
		c.podMetadata = map[library.Scope]api.Metadata{local: spec.PodMetadata}
	}
	if err := c.start(local, spec.Entrypoint, spec.Arguments); err != nil {
		return nil, err
	}
	if spec.OnExit != "" {
		c.globals["failures"] = true
		if err := c.start(local, spec.OnExit, spec.Arguments); err != nil {
			return nil, fmt.Errorf("onExit %w", err)
		}
	}
	if err := c.hooks(local, spec.Hooks, c.given); err != nil {
		return nil, err
	}
	for _, written := range spec.Templates {
		t, err := c.library.Resolve(local, &api.Step{Template: written.Name})
		if err == nil {
			err = c.once(&visible{template: t, known: c.given})
		}
		if err != nil {
			return nil, err
		}
	}
	return c.reached, nil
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
	for _, err := range []error{retryStrategy(spec.RetryStrategy), podResources(spec.PodResources)} {
		if err != nil {
			return fmt.Errorf("spec.%w", err)
		}
	}
	if err := podGC(spec.PodGC); err != nil {
		return err
	}
	if gc := spec.ArtifactGC; gc != nil {
		if err := artifactGC("spec.", &gc.ArtifactGC); err != nil {
			return err
		}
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

// start checks a template that the workflow itself calls. Only here are the values of inputs known beforehand.
func (c *checker) start(scope library.Scope, name string, arguments api.Arguments) error {
	t, err := c.library.Resolve(scope, &api.Step{Template: name})
	if err != nil {
		return err
	}
	known, err := bind(t.Written, arguments, c.given)
	if err != nil {
		return err
	}
	return c.once(&visible{template: t, known: known})
}

// once checks a template, unless that has been done.
func (c *checker) once(v *visible) error {
	if c.checked[v.template] {
		return nil
	}
	c.checked[v.template], c.reached = true, append(c.reached, v.template)
	if written := v.template.Written; mayLookFaulty(written) {
		c.anyGlobal = c.anyGlobal || len(written.Calls()) > 0
		return nil
	}
	v.checker, v.siblings = c, map[string]sibling{}
	if err := v.check(); err != nil && v.template.Name != "" {
		return fmt.Errorf("templates.%s.%w", v.template.Name, err)
	} else if err != nil {
		return fmt.Errorf("inline.%w", err)
	}
	return nil
}

// find returns the template that a step calls, or nil for a reference that only the run can resolve.
func (c *checker) find(scope library.Scope, step *api.Step) (*library.Template, error) {
	switch ref := step.TemplateRef; {
	case step.Template == "" && ref == nil && step.Inline == nil:
		return nil, errors.New("needs one of template, templateRef and inline")
	case ref == nil && isVariable(step.Template):
		return nil, fmt.Errorf("template name '%s' undefined: only the workflow's parameters can name a template, except in a templateRef", step.Template)
	case ref == nil:
	case step.Template != "":
		return nil, errors.New("cannot have both template and templateRef")
	case ref.Name == "" || ref.Template == "":
		return nil, errors.New("templateRef needs both name and template")
	case isVariable(ref.Template), isVariable(ref.Name) && !strings.Contains(ref.Name, "inputs."):
		return nil, nil
	}
	return c.library.Resolve(scope, step)
}

func (c *checker) hooks(scope library.Scope, hooks map[string]api.Hook, known *vars.Scope) error {
	for _, name := range slices.Sorted(maps.Keys(hooks)) {
		if name != api.ExitHook && hooks[name].Expression == "" {
			return fmt.Errorf("hooks.%s Expression required", name)
		}
		if err := c.hook(scope, hooks[name], known); err != nil {
			return fmt.Errorf("hooks.%s %w", name, err)
		}
	}
	return nil
}

// hook checks that the call can be made. It does not enter the template, which may read variables that do not exist yet.
func (c *checker) hook(scope library.Scope, hook api.Hook, known *vars.Scope) error {
	step := api.Step{Template: hook.Template, TemplateRef: hook.TemplateRef}.Named(known.SubstituteIfPossible)
	if isVariable(step.Template) {
		return nil
	}
	t, err := c.find(scope, &step)
	if t == nil {
		return err
	}
	if step.TemplateRef != nil {
		c.reached = append(c.reached, t)
	}
	_, err = bind(t.Written, hook.Arguments, c.given)
	return err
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

func isVariable(text string) bool { return strings.Contains(text, "{{") }

func count(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}
