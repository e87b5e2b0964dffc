fault: A template that holds a lock reads the cache on every pass, and ends as soon as its key is there.
rule: MEMO-13
scenarios: [memoize/entry-appears-during-run]
edits:
  - in: engine/internal/core
    replace: |
      inv.node != nil && inv.node.Memoization != nil:
    with: |
      inv.node != nil && inv.node.Memoization != nil && inv.body.Synchronization == nil:
  - in: engine/internal/core
    replace: |
      case inv.Halt() != nil, p.hasWork(inv.node):
    with: |
      case inv.Halt() != nil:
