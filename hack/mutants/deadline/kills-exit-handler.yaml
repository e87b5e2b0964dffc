fault: The workflow's deadline also applies to its exit handler.
rule: DEADLINE-12
edits:
  - in: engine/internal/core/deadlines
    replace: if w.Spec.ActiveDeadlineSeconds == nil || onExit {
    with: if w.Spec.ActiveDeadlineSeconds == nil {
