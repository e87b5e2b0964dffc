fault: spec.parallelism admits one pod too many.
rule: SYNC-01
edits:
  - in: engine/internal/core
    replace: |
      .pods < p.Spec.Parallelism
    with: |
      .pods <= p.Spec.Parallelism
