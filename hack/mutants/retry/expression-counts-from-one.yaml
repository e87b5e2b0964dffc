fault: In the expression, `retries` is the number of attempts made.
rule: RETRY-11
edits:
  - in: engine/internal/core
    replace: retryVariables(len(attempts)-1,
    with: retryVariables(len(attempts),
