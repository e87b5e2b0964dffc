fault: A node ends as Error if another has saved its key while it ran.
rule: MEMO-12
scenarios: [memoize/two-workflows-at-once]
edits:
  - in: engine/internal/core/cache
    replace: if c.speaksFor(entry, node) {
    with: |
      if entry != nil && entry.NodeID != node.ID && !entry.Created.Before(&node.StartedAt) { c.fail(node, fmt.Errorf("the key is taken")); return false }
      if c.speaksFor(entry, node) {
