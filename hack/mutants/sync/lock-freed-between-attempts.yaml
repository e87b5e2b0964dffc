fault: A retried template frees its lock while it backs off.
rule: SYNC-08
edits:
  - in: engine/internal/core
    replace: return retry.Run(
    with: |
      defer func() {
        if inv.node.Message != "" { p.locks.Release(inv.node.ID) }
      }()
      return retry.Run(
  - in: engine/internal/core
    replace: inv.Attempt != nil || inv.node.Fulfilled()
    with: inv.Attempt != nil || inv.node.Fulfilled() || inv.node != nil && inv.node.Type == api.NodeRetry && !inv.node.Queued()
