fault: The first wait is already multiplied by the factor.
rule: RETRY-19
edits:
  - in: engine/internal/core/retry
    replace: float64(attempts-1))
    with: float64(attempts))
