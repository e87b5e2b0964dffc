fault: withSequence stops before its end.
rule: STEPS-08
edits:
  - in: engine/internal/core/loops
    replace: end := bound
    with: end := bound + int64(cmp.Compare(start, bound))
