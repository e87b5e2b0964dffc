fault: An attempt lacks nodeFlag.retried.
rule: NODE-10
scenarios: [nodes/nested-templates]
edits:
  - in: engine/internal/core/retry
    replace: frame.Under(node), true
    with: frame.Under(node), false
