fault: The workflow's strategy outranks the artifact's own.
rule: ARTIFACTGC-04
scenarios: [artifact-gc/artifact-outranks-workflow]
edits:
  - in: engine/internal/core/artifactgc
    replace: cmp.Or(own.Strategy, p.Strategy)
    with: cmp.Or(p.Strategy, own.Strategy)
