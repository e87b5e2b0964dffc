package frame

import (
	"slices"
	"strings"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// reportArtifacts follows the start of a step or task that does without an artifact of a skipped one, or takes a global one.
func (p Plan) reportArtifacts(node *api.Node) {
	for _, argument := range p.Written.Arguments.Artifacts {
		if p.SkipReason == "" && argument.Optional && slices.ContainsFunc(vars.Siblings(argument.From), p.isSkipped) {
			p.Call.Log.Add(decision.Artifact, node, decision.ProducerIdle, decision.InDAG.If(p.Call.IsDAG()))
		}
		if p.Call.OnExit && p.Call.hasComputedName(argument.From) && p.Call.Tree.IsInWorkflowHook(node) {
			p.Call.Log.Add(decision.Artifact, node, decision.ComputedName)
		}
	}
}

// hasComputedName reports the tag of a global artifact that no template of the spec names, while one has a tag in a globalName.
func (f *Frame) hasComputedName(from string) (computed bool) {
	for _, tag := range vars.Tags(from) {
		name, isGlobal := strings.CutPrefix(tag, "workflow.outputs.artifacts.")
		for _, template := range f.Spec.Templates {
			for _, output := range template.Outputs.Artifacts {
				if !isGlobal || output.GlobalName == name {
					return false
				}
				computed = computed || strings.Contains(output.GlobalName, "{{")
			}
		}
	}
	return computed
}

// reportGlobalArtifacts follows the outputs of a steps or DAG template.
func (f *Frame) reportGlobalArtifacts(outputs api.Artifacts) {
	if slices.ContainsFunc(outputs, func(output api.Artifact) bool { return output.GlobalName != "" }) {
		f.Log.Add(decision.Artifact, f.Boundary, decision.SetsGlobal)
	}
}
