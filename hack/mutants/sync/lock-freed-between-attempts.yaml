fault: A retried template frees its lock while it backs off.
rule: SYNC-08
edits:
  - in: engine/internal/core
    replace: node.Message = message d := p.decide(DecisionBackoff,
    with: |
      node.Message = message
      p.release(node)
      d := p.decide(DecisionBackoff,
  - in: engine/internal/core
    replace: inv.attempt != nil || fulfilled(inv.node) ||
    with: inv.attempt != nil || fulfilled(inv.node) || inv.node != nil && inv.node.Type == api.NodeRetry && !isQueued(inv.node) ||
