fault: spec.parallelism admits one pod too many.
rule: SYNC-01
edits:
  - in: engine/internal/core
    replace: p.activity().pods < p.spec.Parallelism
    with: p.activity().pods <= p.spec.Parallelism
