fault: The hooks of a hit do not run, as it ran nothing.
rule: MEMO-08
scenarios: [memoize/hooks-of-a-hit]
edits:
  - in: engine/internal/core/hooks
    replace: s.node.Phase == api.Omitted ||
    with: s.node.IsHit() || s.node.Phase == api.Omitted ||
