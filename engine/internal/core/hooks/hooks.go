// Package hooks fires and runs the hooks and the exit handler of a workflow, a step or a task.
package hooks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/loops"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// Subject is a node with the hooks that watch it. With retries it is the Retry node, so hooks are never attempts.
type Subject struct {
	// ExitOnly leaves out all hooks but exit.
	ExitOnly bool
	// Group has all steps of a step's group, and HasDependants is set for a task that others wait for. Both are only reported.
	Group         []frame.Plan
	HasDependants bool

	frame  *frame.Frame
	node   *api.Node
	hooks  map[string]api.Hook
	onExit string
	// instance is set for a step or task, and isRoot for the workflow.
	instance loops.Instance
	isRoot   bool
}

// OfWorkflow returns the workflow's root as a subject.
func OfWorkflow(top *frame.Frame, root *api.Node) Subject {
	return Subject{frame: top, node: root, hooks: top.Spec.Hooks, onExit: top.Spec.OnExit, isRoot: true}
}

// OfStep returns a step or task as a subject. Its node is nil while it is held back.
func OfStep(f *frame.Frame, in loops.Instance, node *api.Node) Subject {
	return Subject{frame: f, node: node, hooks: in.Written.Hooks, onExit: in.Written.OnExit, instance: in}
}

// HasHooks reports whether anything watches the subject.
func (s Subject) HasHooks() bool { return len(s.hooks) > 0 || s.onExit != "" }

// IsSpent reports that each hook of a subject that has ended has run, or never will.
func (s Subject) IsSpent() bool {
	if !s.HasHooks() || s.isPassedOver() {
		return true
	}
	_, hasExitHook := s.hooks[api.ExitHook]
	spent := !hasExitHook && s.onExit == "" || s.frame.Tree.Named(s.node.Name+api.ExitSuffix).Finished()
	for name := range s.hooks {
		spent = spent && (name == api.ExitHook || s.frame.Tree.Named(s.node.Name+api.HookInfix+name).Finished())
	}
	return spent
}

// isPassedOver picks the nodes that no hook watches. A Skipped task, unlike a Skipped step, can fire its hooks.
func (s Subject) isPassedOver() bool {
	return s.node.Phase == api.Omitted || s.node.Outcome() == api.Skipped && !s.isRoot && s.frame.Template.Steps != nil
}

// Run fires and runs the subject's hooks. It reports whether the subject and all of them have ended,
// and returns the error of an expression that cannot be evaluated.
func (s Subject) Run() (settled bool, err error) {
	settled = s.node.Fulfilled()
	if s.node == nil || !s.HasHooks() || s.isPassedOver() {
		return settled, nil
	}
	scope := s.scope()
	for _, name := range slices.Sorted(maps.Keys(s.hooks)) {
		if name == api.ExitHook || s.ExitOnly {
			continue
		}
		c := &frame.Call{Frame: s.frame, Name: s.node.Name + api.HookInfix + name, Parents: frame.Under(s.node)}
		done, hookErr := s.runHook(c, s.hooks[name], scope)
		settled, err = settled && done, cmp.Or(err, hookErr)
	}
	// The workflow's exit handler waits for its other hooks.
	if !s.node.Outcome().Completed() || s.isRoot && !settled {
		return settled, err
	}
	done, exitErr := s.runExitHook(scope)
	return settled && done, cmp.Or(err, exitErr)
}

// scope shows a step under its written name, even if it is one instance of a loop.
func (s Subject) scope() *vars.Scope {
	if s.isRoot {
		return s.frame.Scope
	}
	return s.instance.Scope.With(s.frame.Describe(s.instance.Written, s.node))
}

func (s Subject) runExitHook(scope *vars.Scope) (bool, error) {
	hook, ok := s.hooks[api.ExitHook]
	if s.onExit != "" {
		hook, ok = api.Hook{Template: s.onExit, Arguments: s.frame.Spec.Arguments}, true
	}
	handler := *s.frame
	handler.OnExit = true
	c := &frame.Call{Frame: &handler, Name: s.node.Name + api.ExitSuffix}
	// The exit hook of a loop runs after each item, and not once more after all.
	if !ok || (c.Halt() != nil || s.node.Type == api.NodeTaskGroup) && c.Tree.Named(c.Name) == nil {
		return true, nil
	}
	if !s.isRoot {
		c.Parents = frame.Under(s.node)
	}
	return s.runHook(c, hook, scope)
}

// runHook fires a hook if it is due, and runs it if it has fired. It reports whether there is nothing to wait for.
func (s Subject) runHook(c *frame.Call, hook api.Hook, scope *vars.Scope) (bool, error) {
	c.Flag = api.NodeFlag{Hooked: true}
	c.Step = &api.Step{Template: hook.Template, TemplateRef: hook.TemplateRef, Arguments: hook.Arguments}
	if c.Tree.Named(c.Name) != nil {
		return c.Engine.Run(c).Fulfilled(), nil
	}
	if due, err := s.isDue(hook, scope); !due {
		return true, err
	}
	if c.Fleeting = !s.node.Fulfilled() && !c.Closed; !c.Fleeting && !c.Admits() {
		return false, nil
	}
	s.reportFiring(c, hook)
	resolved, err := c.ResolveArguments(c.Step, withEmptyOutputs(hook, scope))
	if err = cmp.Or(err, s.instance.CheckItems(hook.Arguments)); err != nil {
		c.Reject(err)
		return true, nil
	}
	c.Step = resolved
	node := c.Engine.Run(c)
	s.reportStart(node, hook)
	s.reportArtifacts(node, hook)
	return node.Fulfilled(), nil
}

func (s Subject) isDue(hook api.Hook, scope *vars.Scope) (bool, error) {
	if hook.Expression == "" {
		return true, nil
	}
	due, err := scope.EvalBool(scope.SubstituteIfPossible(hook.Expression))
	// A step's hook may read outputs, which exist only once the step has run.
	if err == nil || !s.isRoot && !s.node.Finished() {
		return due, nil
	}
	return false, fmt.Errorf("hook of %s: %w", s.node.Name, err)
}

// withEmptyOutputs lets a hook run although its subject failed before it produced what the hook is given.
func withEmptyOutputs(hook api.Hook, scope *vars.Scope) *vars.Scope {
	blanks := vars.Values{}
	for _, tag := range vars.Tags(vars.JSON(hook.Arguments)) {
		_, isSibling := vars.ParseSibling(tag)
		if _, known := scope.Lookup(tag); isSibling && !known {
			blanks[tag] = ""
		}
	}
	return scope.With(blanks).WithBlankGlobals()
}
