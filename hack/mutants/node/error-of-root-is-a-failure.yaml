fault: A workflow whose root is a pod that ends as Error is Failed.
rule: NODE-14
scenarios: [hooks/exit-handler-after-each-outcome]
edits:
  - in: engine/internal/core
    replace: |
      case root.Phase.Unsuccessful(): return root.Phase,
    with: |
      case root.Phase.Unsuccessful(): return api.Failed,
