fault: No timer is set for the workflow's deadline, so it is noticed only when something else changes.
rule: DEADLINE-11
edits:
  - in: engine/internal/core
    replace: |
      !deadline.IsZero() && p.reached(deadline)
    with: |
      !deadline.IsZero() && !p.in.Now.Before(deadline)
