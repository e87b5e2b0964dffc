fault: A false expression does not stop the retries.
rule: RETRY-08
edits:
  - in: engine/core
    replace: |
      case err != nil || holds:
    with: |
      case err != nil || holds || len(attempts) > 0:
