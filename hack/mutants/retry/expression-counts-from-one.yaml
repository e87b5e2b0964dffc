fault: In the expression, `retries` is the number of attempts made.
rule: RETRY-11
edits:
  - in: engine/internal/core/retry
    replace: variables(len(s.Attempts)-1,
    with: variables(len(s.Attempts),
