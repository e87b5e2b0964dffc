fault: The expression sees exit code 0 for an attempt that reported none.
rule: RETRY-09
edits:
  - in: engine/internal/core/retry
    replace: s.last(), "-1")
    with: s.last(), "0")
