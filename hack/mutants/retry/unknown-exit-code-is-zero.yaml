fault: The expression sees exit code 0 for an attempt that reported none.
rule: RETRY-09
edits:
  - in: engine/internal/core
    replace: attempts[len(attempts)-1], "-1")
    with: attempts[len(attempts)-1], "0")
