fault: A task's bare name is not met when that task was skipped.
rule: DAG-03
edits:
  - in: engine/internal/depends
    replace: o.Phase == api.Succeeded || o.Phase == api.Skipped ||
    with: o.Phase == api.Succeeded ||
