fault: The controller's own pattern of transient errors is ignored.
rule: RETRY-06
scenarios: [retry/policy-transient-pattern]
edits:
  - in: engine/internal/core/retry
    replace: pattern != nil && pattern.MatchString(attempt.Message)
    with: pattern != nil && false
