fault: A backoff that would end after maxDuration is waited out all the same.
rule: DEADLINE-06
edits:
  - in: engine/internal/core
    replace: attempts[len(attempts)-1].FinishedAt.Add(wait).After(cutoff)
    with: attempts[len(attempts)-1].FinishedAt.After(cutoff)
