fault: maxDuration is ignored while an attempt runs.
rule: DEADLINE-03
edits:
  - in: engine/internal/core/deadlines
    replace: if !pod.Cutoff.IsZero() {
    with: if false {
