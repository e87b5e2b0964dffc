package frame

import (
	"slices"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
	"github.com/wfconform/wfconform/engine/internal/vars"
)

// reportArtifacts follows the start of a step or task that does without an artifact of a skipped one.
func (p Plan) reportArtifacts(node *api.Node) {
	for _, argument := range p.Written.Arguments.Artifacts {
		if p.SkipReason == "" && argument.Optional && slices.ContainsFunc(vars.Siblings(argument.From), p.isSkipped) {
			p.Call.Log.Add(decision.Artifact, node, decision.ProducerIdle, decision.InDAG.If(p.Call.IsDAG()))
		}
	}
}

// reportGlobalArtifacts follows the outputs of a steps or DAG template.
func (f *Frame) reportGlobalArtifacts(outputs api.Artifacts) {
	if slices.ContainsFunc(outputs, func(output api.Artifact) bool { return output.GlobalName != "" }) {
		f.Log.Add(decision.Artifact, f.Boundary, decision.SetsGlobal)
	}
}
