package hooks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

var guardedOutcome = regexp.MustCompile(`workflow\.(status|failures)\s*\?\?`)

// reportFiring has the subject's phase among its facts.
func (s Subject) reportFiring(c *frame.Call, hook api.Hook) {
	d := c.Log.Add(decision.Hook, &api.Node{Name: c.Name}, decision.Fact(s.node.Phase), decision.TopLevel.If(s.isRoot), decision.HasExpression.If(hook.Expression != ""))
	if hook.Expression == "" {
		d.Say("the exit handler runs, because %s ended %s", s.node.DisplayName, s.node.Phase)
	} else {
		d.Say("the hook fires, because %s is true now that %s is %s", hook.Expression, s.node.DisplayName, s.node.Phase)
	}
}

func (s Subject) reportStart(node *api.Node, hook api.Hook) {
	f, arguments := s.frame, vars.JSON(hook.Arguments)
	f.Log.Add(decision.HookStart, node, decision.Exit.If(node.Name == s.node.Name+api.ExitSuffix), decision.TopLevel.If(s.isRoot), f.Halt().Fact(),
		decision.SubjectRetries.If(s.node.Type == api.NodeRetry), decision.SubjectEnded.If(s.node.Finished()), decision.SubjectPodRuns.If(f.Engine.PodRuns(s.node)),
		decision.HasDependants.If(s.HasDependants), decision.ReadsSubject.If(s.node.Outputs == nil && len(vars.Siblings(arguments)) > 0),
		decision.ReadsDetail.If(slices.ContainsFunc(s.fieldsIn(arguments), s.isDetail)), decision.AfterTaskItem.If(s.ExitOnly), decision.HeldBack.If(node.Deferred()),
		decision.UnsetGlobal.If(slices.ContainsFunc(vars.Tags(arguments), f.Scope.LacksGlobal)),
		decision.SubjectLoops.If(s.node.Type == api.NodeTaskGroup), decision.GuardsOutcome.If(guardedOutcome.MatchString(arguments)),
		decision.GCAtEnd.If(f.Spec.PodGC != nil && (f.Spec.PodGC.Strategy == api.OnWorkflowCompletion || f.Spec.PodGC.Strategy == api.OnWorkflowSuccess)),
		decision.InDAG.If(f.IsDAG()), decision.BesideHook.If(s.followsBusyHook()), decision.GroupFillsRoom.If(s.groupFillsParallelism()),
		decision.NoRoom.If(f.Spec.Parallelism > 0 && !(&frame.Frame{State: f.State}).Admits()))
}

// WouldFire reports whether the expression of a hook other than exit holds, even of one that does not run.
func (s Subject) WouldFire() bool {
	for name, hook := range s.hooks {
		if due, _ := s.isDue(hook, s.scope()); due && name != api.ExitHook {
			return true
		}
	}
	return false
}

// IsReadByHooks reports whether the expression or the arguments of a hook refer to the subject.
func (s Subject) IsReadByHooks() bool {
	return len(s.hooks) > 0 && len(s.fieldsIn(vars.JSON(s.hooks))) > 0
}

// AsksDetail looks for [decision.AsksDetail].
func (s Subject) AsksDetail() bool {
	for _, hook := range s.hooks {
		if !s.isPassedOver() && slices.ContainsFunc(s.fieldsIn(hook.Expression), func(field string) bool { return field != "status" }) {
			return true
		}
	}
	return false
}

// HasBusyHook reports an unfinished hook other than exit.
func (s Subject) HasBusyHook() bool { return s.node != nil && s.hasBusyHook(s.node.Name, s.hooks) }

func (s Subject) hasBusyHook(nodeName string, hooks map[string]api.Hook) bool {
	for name := range hooks {
		if hook := s.frame.Tree.Named(nodeName + api.HookInfix + name); hook != nil && !hook.Finished() {
			return true
		}
	}
	return false
}

// fieldsIn lists the subject's variables that a part of its hooks refers to, such as status.
func (s Subject) fieldsIn(part string) (fields []string) {
	for _, ref := range vars.Siblings(part) {
		if !s.isRoot && ref.Name == s.instance.Written.Name {
			fields = append(fields, ref.Field)
		}
	}
	return fields
}

func (s Subject) isDetail(field string) bool {
	return field != "status" && (s.node.Outputs == nil || !strings.HasPrefix(field, "outputs.parameters") && !strings.HasPrefix(field, "outputs.artifacts"))
}

// followsBusyHook reports whether an earlier step of the subject's group has an unfinished hook other than exit.
func (s Subject) followsBusyHook() bool {
	for _, plan := range s.Group {
		if plan.Call.Name == s.node.Name {
			break
		}
		if s.hasBusyHook(plan.Call.Name, plan.Written.Hooks) {
			return true
		}
	}
	return false
}

// groupFillsParallelism reports whether the steps of the subject's group would leave a hook no room if they went first.
func (s Subject) groupFillsParallelism() bool {
	f := s.frame
	if s.Group == nil || f.Spec.Parallelism <= 0 && f.Template.MostChildren() <= 0 {
		return false
	}
	var unfinished int64
	for _, plan := range s.Group {
		if plan.SkipReason == "" && !f.Tree.Named(plan.Call.Name).Finished() {
			unfinished++
		}
	}
	return slices.ContainsFunc([]int64{f.Spec.Parallelism, f.Template.MostChildren()}, func(limit int64) bool { return limit > 0 && unfinished >= limit })
}

func (s Subject) reportArtifacts(node *api.Node, hook api.Hook) {
	if s.isRoot && slices.ContainsFunc(hook.Arguments.Artifacts, func(a api.Artifact) bool { return a.From+a.FromExpression != "" }) {
		s.frame.Log.Add(decision.Artifact, node, decision.InWorkflowHook)
	}
}
