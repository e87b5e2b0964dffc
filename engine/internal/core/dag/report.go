package dag

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/frame"
	"github.com/wfconform/wfconform/engine/internal/core/loops"
	"github.com/wfconform/wfconform/engine/internal/depends"
)

func (d *run) reportLoop(group *api.Node, task *depends.Task, instances []loops.Instance) {
	byItem := slices.ContainsFunc(instances, func(in loops.Instance) bool { return in.ChosenByItem(d.Scope) })
	exit, hasExit := task.Hooks[api.ExitHook]
	d.Log.Add(decision.Loop, group, decision.HasExitHandler.If(task.OnExit != "" || hasExit && exit.Expression == ""), decision.ChosenByItem.If(byItem),
		decision.FieldEscapes.If(slices.ContainsFunc(instances, loops.Instance.ReadsEscapedField)),
		decision.ItemEscapes.If(slices.ContainsFunc(instances, loops.Instance.ReadsEscapedItem)), decision.MixesItem.If(loops.MixesItem(&task.Step)),
		decision.HasDependants.If(task.Needed), decision.Inline.If(task.Inline != nil), decision.HasInputs.If(task.Inline != nil && len(task.Inline.Inputs.Parameters) > 0))
}

// reportHits follows the start of a task.
func (d *run) reportHits(task *depends.Task) {
	for _, need := range task.Needs {
		if node := d.settled[need.Name]; node != nil && node.IsHit() {
			d.Log.Add(decision.AfterHit, node)
		}
	}
}

// reportEnd follows the end of a DAG, and says how its tasks led to it.
func (d *run) reportEnd() {
	outputs := d.Boundary.Outputs
	setsGlobal := outputs != nil && slices.ContainsFunc(outputs.Parameters, func(output api.Parameter) bool { return output.GlobalName != "" })
	asksDetail := slices.ContainsFunc(d.order, func(task *depends.Task) bool { return d.subject(task, d.settled[task.Name]).AsksDetail() })
	d.Log.Add(decision.DAGEnd, d.Boundary, d.Halt().Fact(), decision.AsksDetail.If(asksDetail), decision.HookError.If(d.hookErr != nil), decision.SetsGlobal.If(setsGlobal),
		decision.TargetFailed.If(d.phase().Unsuccessful()), decision.BareFailure.If(d.hasBareFailure()), decision.ReadsGlobal.If(outputs != nil && d.readsGlobal()),
		decision.ListsOlderGlobal.If(!setsGlobal && d.listsOlderGlobal()))
	// A task decides the DAG's phase if it is a target, or if one that decides did not run and depends on it.
	decides := map[*depends.Task]bool{}
	for _, target := range d.targets {
		decides[target] = true
	}
	for _, task := range slices.Backward(d.order) {
		node := d.settled[task.Name]
		d.ReportGather(&task.Step, node)
		if task.Needed && node.Phase.Unsuccessful() {
			d.Log.Add(decision.PassOn, node, decision.FailFast.If(node.Message == frame.FailFastMessage), decision.InOutputs.If(frame.FailedInOutputs(node)),
				decision.EndsInGroup.If(d.outbound(task)[0].Type == api.NodeStepGroup))
		}
		for _, need := range task.Needs {
			if decides[task] && !node.Outcome().Completed() {
				decides[need] = true
				d.reportInheritance(node, need)
			}
		}
	}
}

// readsGlobal looks for [decision.ReadsGlobal]. A tag does not count, as it is replaced before the expression is evaluated.
func (d *run) readsGlobal() bool {
	return slices.ContainsFunc(d.Template.Outputs.Parameters, func(output api.Parameter) bool {
		return output.ValueFrom != nil && strings.Contains(d.Scope.SubstituteIfPossible(output.ValueFrom.Expression), "workflow.outputs.")
	})
}

// listsOlderGlobal looks for [decision.ListsOlderGlobal].
func (d *run) listsOlderGlobal() bool {
	listedLast := map[string]string{}
	for _, task := range d.Template.DAG.Tasks {
		if node := d.settled[task.Name]; node != nil && node.Outputs != nil {
			for _, output := range node.Outputs.Parameters {
				if output.GlobalName != "" && output.Value != nil {
					listedLast[output.GlobalName] = string(*output.Value)
				}
			}
		}
	}
	for name, value := range listedLast {
		if present, isSet := d.Globals.Scope.Lookup("workflow.outputs.parameters." + name); isSet && present != value {
			return true
		}
	}
	return false
}

// hasBareFailure looks for [decision.BareFailure]. The first failure before a task that did not run is the one that counts.
func (d *run) hasBareFailure() bool {
	phases := make(map[*depends.Task]api.Phase, len(d.order))
	for _, task := range d.order {
		phases[task] = d.settled[task.Name].Outcome()
		if i := slices.IndexFunc(task.Needs, func(need *depends.Task) bool { return phases[need].Unsuccessful() }); i >= 0 && !phases[task].Completed() {
			phases[task] = phases[task.Needs[i]]
		}
	}
	return slices.ContainsFunc(d.targets, func(t *depends.Task) bool { return phases[t].Unsuccessful() && !t.ContinueOn.Tolerates(phases[t]) })
}

func (d *run) reportInheritance(heir *api.Node, need *depends.Task) {
	from, ends := d.settled[need.Name], d.outbound(need)
	isSet := from.Type == api.NodePod && slices.ContainsFunc(ends, func(end *api.Node) bool { return end.Type == api.NodeContainer })
	d.Log.Add(decision.Inherit, heir,
		decision.FromRetry.If(from.Type == api.NodeRetry), decision.FromTemplate.If(from.Type == api.NodeSteps || from.Type == api.NodeDAG || isSet),
		decision.FromSuccess.If(from.Phase == api.Succeeded), decision.FromFailure.If(from.Phase.Unsuccessful()),
		decision.EndsSucceeded.If(!slices.ContainsFunc(ends, func(end *api.Node) bool { return end.Phase != api.Succeeded })),
		decision.EndFailed.If(slices.ContainsFunc(ends, func(end *api.Node) bool { return end.Phase.Unsuccessful() })))
}
