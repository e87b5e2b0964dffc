fault: A template's timeout does not end a node that is still Pending.
rule: DEADLINE-15
edits:
  - in: engine/internal/core/deadlines
    replace: |
      []string{t.Timeout, t.PendingTimeout}
    with: |
      []string{t.PendingTimeout}
