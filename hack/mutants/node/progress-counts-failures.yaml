fault: Progress counts a pod that failed as done.
rule: NODE-15
scenarios: [nodes/nested-templates]
edits:
  - in: engine/internal/core/tree
    replace: "case phase == api.Succeeded:"
    with: "case phase.Finished():"
