fault: A Retry node still says that it is backing off while the next attempt runs.
rule: RETRY-20
scenarios: [retry/backoff-constant]
edits:
  - in: engine/internal/core/retry
    replace: node.Message = "" return true, nil
    with: return true, nil
