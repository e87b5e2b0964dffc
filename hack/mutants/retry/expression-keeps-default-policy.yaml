fault: The default policy stays OnFailure when there is an expression.
rule: RETRY-07
edits:
  - in: engine/internal/core/retry
    replace: cmp.Or(s.Strategy.RetryPolicy, api.RetryAlways)
    with: cmp.Or(s.Strategy.RetryPolicy, api.RetryOnFailure)
