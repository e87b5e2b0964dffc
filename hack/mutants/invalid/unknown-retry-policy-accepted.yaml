fault: An unknown retryPolicy is noticed only when an attempt fails.
rule: INVALID-04
scenarios: [invalid/refused-by-schema]
edits:
  - in: engine/internal/validate
    replace: |
      !slices.Contains(known, strategy.RetryPolicy)
    with: |
      !slices.Contains(append(known, strategy.RetryPolicy), strategy.RetryPolicy)
