package core

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

const (
	exitSuffix = ".onExit"
	hookInfix  = ".hooks."
)

// isHookSuffix reports whether what follows a node's name leads into one of its own hooks.
func isHookSuffix(rest string) bool {
	return strings.HasPrefix(rest, hookInfix) || strings.HasPrefix(rest, exitSuffix)
}

// subject is a node with the hooks that watch it. With retries it is the Retry node, so hooks are never attempts.
type subject struct {
	*frame
	node   *api.Node
	hooks  map[string]api.Hook
	onExit string
	// instance is set for a step or task, and isRoot for the workflow.
	instance instance
	isRoot   bool
	// exitOnly leaves out all hooks but exit.
	exitOnly bool
	// group has all steps of a step's group, and hasDependants is set for a task that others wait for.
	// Both serve only the comparison with Argo.
	group         []planned
	hasDependants bool
}

func stepSubject(f *frame, in instance, node *api.Node) subject {
	return subject{frame: f, node: node, hooks: in.written.Hooks, onExit: in.written.OnExit, instance: in}
}

// isPassedOver picks the nodes that no hook watches. A Skipped task, unlike a Skipped step, can fire its hooks.
func (s subject) isPassedOver() bool {
	return s.node.Phase == api.Omitted || s.node.Outcome() == api.Skipped && !s.isRoot && s.template.Steps != nil
}

// runHooks fires and runs the subject's hooks. It reports whether the subject and all of them have ended,
// and returns the error of an expression that cannot be evaluated.
func (p *pass) runHooks(s subject) (settled bool, err error) {
	settled = fulfilled(s.node)
	if s.node == nil || len(s.hooks) == 0 && s.onExit == "" || s.isPassedOver() {
		return settled, nil
	}
	scope := p.hookScope(s)
	for _, name := range slices.Sorted(maps.Keys(s.hooks)) {
		if name == api.ExitHook || s.exitOnly {
			continue
		}
		c := &call{frame: s.frame, name: s.node.Name + hookInfix + name, parents: under(s.node)}
		done, hookErr := p.runHook(s, c, s.hooks[name], scope)
		settled, err = settled && done, cmp.Or(err, hookErr)
	}
	// The workflow's exit handler waits for its other hooks.
	if !s.node.Outcome().Completed() || s.isRoot && !settled {
		return settled, err
	}
	done, exitErr := p.runExitHook(s, scope)
	return settled && done, cmp.Or(err, exitErr)
}

// hookScope shows a step under its written name, even if it is one instance of a loop.
func (p *pass) hookScope(s subject) *vars.Scope {
	if s.isRoot {
		return s.scope
	}
	return s.instance.scope.With(p.describe(s.frame, s.instance.written, s.node))
}

func (p *pass) runExitHook(s subject, scope *vars.Scope) (bool, error) {
	hook, ok := s.hooks[api.ExitHook]
	if s.onExit != "" {
		hook, ok = api.Hook{Template: s.onExit, Arguments: p.spec.Arguments}, true
	}
	handler := *s.frame
	handler.onExit = true
	c := &call{frame: &handler, name: s.node.Name + exitSuffix}
	if !ok || p.halt(true) != nil && p.node(c.name) == nil {
		return true, nil
	}
	if !s.isRoot {
		c.parents = under(s.node)
	}
	return p.runHook(s, c, hook, scope)
}

// runHook fires a hook if it is due, and runs it if it has fired. It reports whether there is nothing to wait for.
func (p *pass) runHook(s subject, c *call, hook api.Hook, scope *vars.Scope) (bool, error) {
	node := p.node(c.name)
	if node == nil {
		if due, err := isDue(s, hook, scope); !due {
			return true, err
		}
		if !p.admits(c.frame) {
			return false, nil
		}
		p.announceHook(s, c, hook)
	}
	c.flag = api.NodeFlag{Hooked: true}
	c.step = &api.Step{Template: hook.Template, TemplateRef: hook.TemplateRef, Arguments: hook.Arguments}
	if node == nil {
		resolved, err := p.resolveArguments(c.frame, c.step, withEmptyOutputs(hook, scope))
		if err != nil {
			p.fail(c.frame, p.add(c, api.NodeSkipped, api.Pending), err)
			return true, nil
		}
		c.step = resolved
	}
	current := p.run(c)
	if node == nil {
		p.compareHook(s, hook, current)
	}
	return fulfilled(current), nil
}

func isDue(s subject, hook api.Hook, scope *vars.Scope) (bool, error) {
	if hook.Expression == "" {
		return true, nil
	}
	due, err := scope.EvalBool(scope.SubstituteIfPossible(hook.Expression))
	// A step's hook may read outputs, which exist only once the step has run.
	if err == nil || !s.isRoot && !s.node.Phase.Completed() {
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
	return scope.With(blanks)
}

func (p *pass) announceHook(s subject, c *call, hook api.Hook) {
	if hook.Expression == "" {
		p.decide(DecisionHook, c.name, "the exit handler runs, because %s ended %s", s.node.DisplayName, s.node.Phase)
		return
	}
	p.decide(DecisionHook, c.name, "the hook fires, because %s is true now that %s is %s", hook.Expression, s.node.DisplayName, s.node.Phase)
}
