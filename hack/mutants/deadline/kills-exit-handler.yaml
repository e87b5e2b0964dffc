fault: The workflow's deadline also applies to its exit handler.
rule: DEADLINE-12
edits:
  - in: engine/internal/core
    replace: if p.spec.ActiveDeadlineSeconds == nil || onExit {
    with: if p.spec.ActiveDeadlineSeconds == nil {
