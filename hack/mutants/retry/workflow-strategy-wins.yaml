fault: The workflow's retry strategy overrides a template's own.
rule: RETRY-25
edits:
  - in: engine/internal/core
    replace: cmp.Or(inv.body.RetryStrategy, spec.RetryStrategy)
    with: cmp.Or(spec.RetryStrategy, inv.body.RetryStrategy)
