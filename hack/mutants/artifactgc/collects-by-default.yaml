fault: No strategy is read as OnWorkflowDeletion.
rule: ARTIFACTGC-01
scenarios: [artifact-gc/kept-without-strategy]
edits:
  - in: engine/internal/core/artifactgc
    replace: cmp.Or(own.Strategy, p.Strategy)
    with: cmp.Or(own.Strategy, p.Strategy, api.CollectOnDeletion)
