package core

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// compareHook follows the start of a hook.
func (p *pass) compareHook(s subject, hook api.Hook, node *api.Node) {
	if node == nil {
		return
	}
	rule := p.lifecycleHookRule(s, hook, node)
	if strings.HasSuffix(node.Name, exitSuffix) {
		rule = p.exitHookRule(s)
	}
	if rule != "" {
		p.differs(rule, node.Name)
	}
}

// compareOmitted follows the omission of a task.
func (p *pass) compareOmitted(s subject) {
	for name, hook := range s.hooks {
		if due, _ := isDue(s, hook, p.hookScope(s)); due && name != api.ExitHook {
			p.differs("HOOK-18", s.node.Name)
			return
		}
	}
}

func (p *pass) lifecycleHookRule(s subject, hook api.Hook, node *api.Node) string {
	switch retried := s.node.Type == api.NodeRetry; {
	case retried && !finished(s.node) && node.Type == api.NodeRetry:
		return "HOOK-08"
	case retried && finished(s.node) && s.hasDependants:
		return "HOOK-14"
	case !s.isRoot && s.node.Outputs == nil && namesStep(hook.Arguments, s.instance.written.Name):
		return "HOOK-05"
	case !finished(s.node) && p.followsBusyHook(s):
		return "HOOK-01"
	}
	return ""
}

func (p *pass) exitHookRule(s subject) string {
	switch pod := p.pods[s.node.ID]; {
	case s.isRoot:
	case pod != nil && pod.Status.Phase == corev1.PodRunning && p.halt(s.frame.onExit) != nil, p.groupFillsParallelism(s):
		return "HOOK-13"
	case s.hasDependants && p.spec.Shutdown != "" && !s.frame.onExit:
		return "HOOK-14"
	}
	return ""
}

func namesStep(arguments api.Arguments, step string) bool {
	return slices.ContainsFunc(vars.Tags(vars.JSON(arguments)), func(tag string) bool {
		ref, ok := vars.ParseSibling(tag)
		return ok && ref.Name == step
	})
}

// followsBusyHook reports whether an earlier step of the subject's group has an unfinished hook other than exit.
func (p *pass) followsBusyHook(s subject) bool {
	for _, plan := range s.group {
		if plan.call.name == s.node.Name {
			break
		}
		for name := range plan.written.Hooks {
			if hook := p.node(plan.call.name + hookInfix + name); hook != nil && !finished(hook) {
				return true
			}
		}
	}
	return false
}

// groupFillsParallelism reports whether the steps of the subject's group would leave its exit hook no room if they went first.
func (p *pass) groupFillsParallelism(s subject) bool {
	if s.group == nil || p.spec.Parallelism <= 0 && s.template.MostChildren() <= 0 {
		return false
	}
	var unfinished int64
	for _, plan := range s.group {
		if plan.skipReason == "" && !finished(p.node(plan.call.name)) {
			unfinished++
		}
	}
	return slices.ContainsFunc([]int64{p.spec.Parallelism, s.template.MostChildren()}, func(limit int64) bool { return limit > 0 && unfinished >= limit })
}
