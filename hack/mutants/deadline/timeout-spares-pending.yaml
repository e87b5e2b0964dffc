fault: A template's timeout does not end a node that is still Pending.
rule: DEADLINE-15
edits:
  - in: engine/internal/core
    replace: |
      []string{inv.body.Timeout, inv.body.PendingTimeout}
    with: |
      []string{inv.body.PendingTimeout}
