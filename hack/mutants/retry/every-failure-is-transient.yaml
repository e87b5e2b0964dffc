fault: OnTransientError retries any failure.
rule: RETRY-06
scenarios: [retry/policy-on-transient-error, retry/policy-transient-pattern]
edits:
  - in: engine/internal/core/retry
    replace: 'case api.RetryOnTransientError:'
    with: |
      case api.RetryOnTransientError:
        if attempt.Phase == api.Failed { return true, nil }
