fault: The backoff's factor is ignored.
rule: RETRY-19
edits:
  - in: engine/internal/core/retry
    replace: float64(attempts-1))
    with: |
      0)
