fault: An attempt's boundaryID names its Retry node.
rule: NODE-06
scenarios: [nodes/nested-templates]
edits:
  - in: engine/internal/core/retry
    replace: r.Attempts = append(r.Attempts, next)
    with: next.BoundaryID = node.ID; r.Attempts = append(r.Attempts, next)
