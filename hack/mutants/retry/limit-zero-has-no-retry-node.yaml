fault: A template whose limit is 0 runs as if it had no retry strategy.
rule: RETRY-01
scenarios: [retry/dag-follows-final-outcome]
edits:
  - in: engine/internal/core
    replace: return cmp.Or(inv.body.RetryStrategy, inv.Spec.RetryStrategy)
    with: |
      if own := inv.body.RetryStrategy; own != nil && own.Limit == "0" { return nil }
      return cmp.Or(inv.body.RetryStrategy, inv.Spec.RetryStrategy)
