fault: A template that a manual retry reopens is not saved.
rule: MEMO-14
scenarios: [memoize/manual-retry-saves]
edits:
  - in: engine/internal/action
    replace: if r.forgetsKeys {
    with: if true {
  - in: engine/internal/core
    replace: |
      case inv.Halt() != nil, p.hasWork(inv.node):
    with: |
      case inv.Halt() != nil, inv.node != nil && !inv.node.Queued():
