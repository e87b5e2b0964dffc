fault: A manual retry keeps the first start time, so the deadline does not count afresh.
rule: CONTROL-11
edits:
  - in: engine/internal/action
    replace: status.StartedAt, status.FinishedAt = stamp(now), metav1.Time{}
    with: status.FinishedAt = metav1.Time{}
