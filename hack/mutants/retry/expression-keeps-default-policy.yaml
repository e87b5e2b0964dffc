fault: The default policy stays OnFailure when there is an expression.
rule: RETRY-07
edits:
  - in: engine/internal/core
    replace: cmp.Or(strategy.RetryPolicy, api.RetryAlways)
    with: cmp.Or(strategy.RetryPolicy, api.RetryOnFailure)
