fault: maxDuration is ignored while an attempt runs.
rule: DEADLINE-03
edits:
  - in: engine/core
    replace: if !inv.cutoff.IsZero() {
    with: if false {
