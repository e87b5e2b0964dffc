fault: A backoff that would end after maxDuration is waited out all the same.
rule: DEADLINE-06
edits:
  - in: engine/internal/core/retry
    replace: s.last().FinishedAt.Add(wait).After(cutoff)
    with: s.last().FinishedAt.After(cutoff)
