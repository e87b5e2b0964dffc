fault: No timer is set for the workflow's deadline, so it is noticed only when something else changes.
rule: DEADLINE-11
edits:
  - in: engine/internal/core/deadlines
    replace: |
      !deadline.IsZero() && w.Clock.Reached(deadline)
    with: |
      !deadline.IsZero() && !w.Clock.Now.Before(deadline)
