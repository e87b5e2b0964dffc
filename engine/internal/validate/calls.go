package validate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// startTag is a tag that is replaced when its template starts, and so can be part of a step's name.
const startTag = `\{\{(\s*(inputs\.|workflow\.|retries|lastRetry\.)|=)[^{}]*\}\}`

// stepName is slow to compile, and most of this program's processes validate nothing.
var stepName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([a-zA-Z0-9]|` + startTag + `)([-a-zA-Z0-9]|` + startTag + `){0,127}$`)
})

func (v *visible) steps(t *api.Template) error {
	if err := names("steps", t.Calls(), func(s *api.Step) string { return s.Name }, stepName()); err != nil {
		return err
	}
	ended := map[string]bool{}
	for i, group := range t.Steps {
		for j := range group {
			if err := v.step(&group[j], ended); err != nil {
				return fmt.Errorf("steps[%d].%s %w", i, group[j].Name, err)
			}
		}
		for _, step := range group {
			ended[step.Name] = true
		}
	}
	if err := resolves(v, t.Outputs, place{sees: func(vars.Sibling) bool { return true }}); err != nil {
		return fmt.Errorf("outputs %w", err)
	}
	return nil
}

// step checks a step, given those of the earlier groups. Its hooks also see its status and, if one is an exit hook, its outputs.
func (v *visible) step(step *api.Step, ended map[string]bool) error {
	if err := v.declare(step); err != nil {
		return err
	}
	_, hasExitHook := step.Hooks[api.ExitHook]
	hooksSee := func(ref vars.Sibling) bool {
		return ref.Name != step.Name || ref.Field == "status" || hasExitHook || step.OnExit != ""
	}
	if step.OnExit != "" || hasExitHook {
		v.export(step)
	}
	defer v.export(step)
	return v.references(step, func(ref vars.Sibling) bool { return ended[ref.Name] }, hooksSee)
}

// declare checks a step or task apart from its tags, and records it.
func (v *visible) declare(step *api.Step) error {
	if count(len(step.WithItems) > 0, step.WithParam != "", step.WithSequence != nil) > 1 {
		return errors.New("only one of withItems, withParam, withSequence can be specified")
	}
	if s := step.WithSequence; s != nil && s.Count != "" && s.End != "" {
		return errors.New("only one of count or end can be defined in withSequence")
	}
	if err := v.hooks(v.template.Scope, step.Hooks, v.known); err != nil {
		return err
	}
	if step.OnExit != "" && !isVariable(step.OnExit) {
		if _, err := v.find(v.template.Scope, &api.Step{Template: step.OnExit}); err != nil {
			return fmt.Errorf("onExit %w", err)
		}
	}
	return v.call(step)
}

// call checks a step's arguments, and the template that takes them.
func (v *visible) call(step *api.Step) error {
	arguments := api.Arguments{Parameters: slices.Clone(step.Arguments.Parameters), Artifacts: step.Arguments.Artifacts}
	for i, p := range arguments.Parameters {
		if p.Value != nil {
			arguments.Parameters[i].Value = new(api.Text(v.known.Expand(string(*p.Value))))
		}
	}
	if err := Arguments("arguments", arguments); err != nil {
		return err
	}
	t, err := v.find(v.template.Scope, step)
	if t == nil {
		v.siblings[step.Name] = sibling{step: step}
		return err
	}
	v.siblings[step.Name] = sibling{step: step, template: t.Written}
	bound, err := bind(t.Written, arguments, v.given)
	if err == nil {
		err = timeout(t.Written, bound)
	}
	if err != nil {
		return err
	}
	callee := &visible{template: t, known: v.given}
	if step.Inline != nil {
		key := string(t.Scope) + "/" + t.Name
		callee.known, callee.outer, callee.readsCaller = v.known, v, v.inlines[key]
		v.inlines[key] = true
	}
	return v.once(callee)
}

// references checks the tags of a step, which include those of its inline template.
func (v *visible) references(step *api.Step, sees, hooksSee func(vars.Sibling) bool) error {
	own := *step
	own.Hooks = nil
	if err := resolves(v, own, place{step: step, sees: sees}); err != nil {
		return err
	}
	return resolves(v, step.Hooks, place{step: step, sees: hooksSee})
}
