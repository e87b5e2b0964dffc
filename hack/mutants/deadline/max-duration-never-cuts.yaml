fault: maxDuration is ignored while an attempt runs.
rule: DEADLINE-03
edits:
  - in: engine/internal/core
    replace: if !inv.cutoff.IsZero() {
    with: if false {
