fault: The workflow's retry strategy overrides a template's own.
rule: RETRY-25
edits:
  - in: engine/internal/core
    replace: cmp.Or(inv.body.RetryStrategy, inv.Spec.RetryStrategy)
    with: cmp.Or(inv.Spec.RetryStrategy, inv.body.RetryStrategy)
