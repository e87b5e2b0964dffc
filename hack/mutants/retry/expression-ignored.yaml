fault: A false expression does not stop the retries.
rule: RETRY-08
edits:
  - in: engine/internal/core/retry
    replace: |
      case err != nil || holds:
    with: |
      case err != nil || holds || len(s.Attempts) > 0:
