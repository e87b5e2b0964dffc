fault: A template that a manual retry reopens with new parameters is saved under its old key.
rule: MEMO-15
scenarios: [memoize/retry-with-new-parameter]
edits:
  - in: engine/internal/action
    replace: r.forgetsKeys = true
    with: r.forgetsKeys = false
