fault: A manual retry forgets the artifacts of the nodes that it removes.
rule: ARTIFACTGC-09
scenarios: [artifact-gc/attempts-discarded-by-manual-retry]
edits:
  - in: engine/internal/core/artifactgc
    replace: add(c.Workflow.Status.ArtifactGC.Discarded, nil)
    with: add(nil, nil)
