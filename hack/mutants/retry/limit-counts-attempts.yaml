fault: The limit is read as the number of attempts, not of retries.
rule: RETRY-02
edits:
  - in: engine/internal/core/retry
    replace: if len(s.Attempts) > limit {
    with: if len(s.Attempts) >= limit {
