fault: OnFailure also retries an attempt that is Error.
rule: RETRY-05
edits:
  - in: engine/internal/core/retry
    replace: return attempt.Phase == api.Failed, nil
    with: return attempt.Phase.Unsuccessful(), nil
