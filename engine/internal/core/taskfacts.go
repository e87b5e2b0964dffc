package core

import (
	"encoding/json"
	"regexp"

	"github.com/wfconform/wfconform/engine/internal/api"
	"github.com/wfconform/wfconform/engine/internal/core/decision"
)

func taskFact(t *api.Template) decision.Fact {
	if t.Data != nil {
		source := t.Data.Source.ArtifactPaths
		switch {
		case source == nil || source.S3 == nil:
			return ""
		case source.S3.Bucket == "":
			return decision.NoBucket
		}
		return decision.NoEndpoint.If(source.S3.Endpoint == "" && len(t.Inputs.Artifacts)+len(t.Outputs.Artifacts) == 0)
	}
	if t.HTTP != nil {
		return decision.HasTimeout.If(t.HTTP.TimeoutSeconds != nil)
	}
	return decision.OwnsManifestFile.If(t.Resource != nil && t.Resource.SetOwnerReference && t.Resource.ManifestFrom != nil)
}

// loopItem matches the name of an item of a loop, or of an attempt of one.
var loopItem = regexp.MustCompile(`\(\d+:[^)]*\)(\(\d+\))?$`)

func answerFact(node *api.Node) decision.Fact {
	if node.Type != api.NodeHTTP || node.Outputs == nil || node.Outputs.Result == nil {
		return ""
	}
	body := *node.Outputs.Result
	return decision.TextInLoop.If(body != "" && !json.Valid([]byte(body)) && loopItem.MatchString(node.Name))
}
