fault: The backoff counts from the start of the last attempt, not from its end.
rule: RETRY-19
edits:
  - in: engine/internal/core/retry
    replace: until := last.FinishedAt.Add(wait)
    with: until := last.StartedAt.Add(wait)
