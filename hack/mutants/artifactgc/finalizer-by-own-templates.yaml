fault: Only the named templates of the Workflow itself are searched for artifacts to collect.
rule: ARTIFACTGC-04
scenarios: [artifact-gc/strategy-in-referenced-template, artifact-gc/strategy-in-inline-template]
edits:
  - in: engine/internal/core
    replace: return policy().Covers(item.Artifact)
    with: return policy().Covers(item.Artifact) && slices.ContainsFunc(p.Spec.Templates, func(t api.Template) bool { return len(t.Outputs.Artifacts) > 0 })
