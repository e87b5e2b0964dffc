fault: The limit is read as the number of attempts, not of retries.
rule: RETRY-02
edits:
  - in: engine/internal/core
    replace: if len(attempts) > limit {
    with: if len(attempts) >= limit {
