fault: A pod that is deleted before it ran ends its attempt.
rule: RETRY-17
edits:
  - in: engine/internal/core
    replace: |
      case pod == nil && node.Phase == api.Running:
    with: |
      case pod == nil && (node.Phase == api.Running || node.Message != ""):
