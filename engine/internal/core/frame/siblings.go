package frame

import (
	"slices"
	"strings"
	"time"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/artifacts"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/core/loops"
	"github.com/wfconform/wfconform/engine/internal/core/params"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// IsDAG reports whether the frame's calls are tasks. The workflow's own frame has no template.
func (f *Frame) IsDAG() bool { return f.Template != nil && f.Template.DAG != nil }

// SiblingKind is the first word of the variables of the template's steps or tasks.
func (f *Frame) SiblingKind() string {
	if f.IsDAG() {
		return "tasks"
	}
	return "steps"
}

// ExposeSiblings lets the frame's steps refer to each other. locate returns a step and its node's name.
func (f *Frame) ExposeSiblings(locate func(name string) (*api.Step, string)) {
	settled := map[string]vars.Values{}
	f.siblingNode = func(name string) string {
		_, nodeName := locate(name)
		return nodeName
	}
	f.Scope = f.Scope.WithSiblings(f.SiblingKind(), func(name string) vars.Values {
		step, nodeName := locate(name)
		if step == nil || settled[name] != nil {
			return settled[name]
		}
		node := f.Tree.Named(nodeName)
		if node == nil && step.Loops() && f.Template.Steps != nil { // its instances hang directly under the group
			node = f.Tree.Named(strings.TrimSuffix(nodeName, "."+name))
		}
		if node == nil {
			return nil
		}
		values := f.Describe(step, node)
		if node.Finished() {
			settled[name] = values
		}
		return values
	})
}

// Describe returns the variables that stand for a step's node.
func (f *Frame) Describe(step *api.Step, node *api.Node) vars.Values {
	prefix := f.SiblingKind() + "." + step.Name
	values := vars.Values{prefix + ".status": string(node.Outcome())}
	switch node.Type {
	case api.NodeStepGroup, api.NodeTaskGroup:
		if !node.Finished() { // its lists would still grow
			break
		}
		instances := loops.InstancesOf(f.Tree, step, node)
		loops.Aggregate(values, prefix, instances, f.declaredOutputs(step))
		if node.Type == api.NodeStepGroup { // the group's own phase is after continueOn, and of all its steps
			values[prefix+".status"] = string(loops.Phase(instances))
		}
	case api.NodeSkipped:
		if step.Loops() { // its named parameters are absent, like those of any step that was skipped
			loops.Aggregate(values, prefix, nil, nil)
		}
		for _, output := range f.declaredOutputs(step) {
			if output.ValueFrom != nil && output.ValueFrom.Default != nil {
				values[prefix+".outputs.parameters."+output.Name] = string(*output.ValueFrom.Default)
			}
		}
	case api.NodeRetry:
		if attempts := f.Tree.Members(node); len(attempts) > 0 {
			node = attempts[len(attempts)-1]
		}
	}
	describeNode(values, prefix, node)
	return values
}

// ReportGather follows the end of a step. Its node is the one that [Frame.Describe] takes.
func (f *Frame) ReportGather(step *api.Step, node *api.Node) {
	if !step.Loops() {
		return
	}
	ran := slices.DeleteFunc(loops.InstancesOf(f.Tree, step, node), func(n *api.Node) bool { return n.Type == api.NodeSkipped })
	if slices.ContainsFunc(ran, func(n *api.Node) bool { return n.Outcome() == api.Succeeded }) {
		return
	}
	text := f.readers(node)
	for _, ref := range vars.Siblings(text) {
		if ref.Name == step.Name && strings.HasPrefix(ref.Field, "outputs.") {
			// To an expression, outputs.parameters is the map of the named ones.
			isMap := ref.Field == "outputs.parameters" && !slices.Contains(vars.Tags(text), ref.Kind+"."+ref.Name+"."+ref.Field)
			f.Log.Add(decision.Gather, node, decision.NothingRan.If(len(ran) == 0), decision.Parameter.If(isMap || strings.HasPrefix(ref.Field, "outputs.parameters.")))
		}
	}
}

// readers is the text of those parts of the template that may still read a loop's lists.
func (f *Frame) readers(loop *api.Node) string {
	if !f.IsDAG() {
		return vars.JSON(f.Template)
	}
	var text strings.Builder
	if !loop.Phase.Unsuccessful() {
		text.WriteString(vars.JSON(f.Template.Outputs))
	}
	for _, task := range f.Template.DAG.Tasks {
		if node := f.Tree.Named(f.siblingNode(task.Name)); node != nil && node.Phase != api.Omitted {
			text.WriteString(vars.JSON(task))
		}
	}
	return text.String()
}

func describeNode(values vars.Values, prefix string, node *api.Node) {
	values[prefix+".id"] = node.ID
	if node.PodIP != "" {
		values[prefix+".ip"] = node.PodIP
	}
	if node.HostNodeName != "" {
		values[prefix+".hostNodeName"] = node.HostNodeName
	}
	values[prefix+".startedAt"] = node.StartedAt.UTC().Format(time.RFC3339)
	if !node.FinishedAt.IsZero() {
		values[prefix+".finishedAt"] = node.FinishedAt.UTC().Format(time.RFC3339)
	}
	if node.Outputs == nil {
		return
	}
	params.Add(values, prefix+".outputs", node.Outputs.Parameters)
	artifacts.Add(values, prefix+".outputs", node.Outputs.Artifacts)
	if node.Outputs.Result != nil {
		values[prefix+".outputs.result"] = *node.Outputs.Result
	}
	if node.Outputs.ExitCode != nil {
		values[prefix+".exitCode"] = *node.Outputs.ExitCode
	}
}

func (f *Frame) declaredOutputs(step *api.Step) api.Parameters {
	template, err := f.Templates.Resolve(f.Library, step)
	if err != nil { // a variable names the template, so nothing is declared
		return nil
	}
	return template.Outputs.Parameters
}
