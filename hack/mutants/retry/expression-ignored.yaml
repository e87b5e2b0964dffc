fault: A false expression does not stop the retries.
rule: RETRY-08
edits:
  - in: engine/internal/core
    replace: |
      case err != nil || holds:
    with: |
      case err != nil || holds || len(attempts) > 0:
