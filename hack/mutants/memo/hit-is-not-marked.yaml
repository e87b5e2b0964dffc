fault: memoizationStatus never says that a node was a hit.
rule: MEMO-18
scenarios: [memoize/hit-and-miss]
edits:
  - in: engine/internal/core
    replace: inv.node.Outputs = entry.Outputs
    with: inv.node.Outputs = entry.Outputs; asked.Hit = false
