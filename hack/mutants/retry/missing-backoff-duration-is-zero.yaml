fault: A backoff with no duration retries at once.
rule: RETRY-23
scenarios: [retry/backoff-needs-duration]
edits:
  - in: engine/internal/core
    replace: wait, err := waitAfter(b, len(attempts))
    with: |
      if b.Duration == "" { return 0, nil, nil }
      wait, err := waitAfter(b, len(attempts))
