fault: A backoff with no duration retries at once.
rule: RETRY-23
scenarios: [retry/backoff-needs-duration]
edits:
  - in: engine/internal/core/retry
    replace: wait, err := waitAfter(b, len(s.Attempts))
    with: |
      if b.Duration == "" { return Verdict{}, nil }
      wait, err := waitAfter(b, len(s.Attempts))
